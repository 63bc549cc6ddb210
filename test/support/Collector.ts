import { readFileSync } from "node:fs"
import { join } from "node:path"
import { ROOT, type Sandbox } from "./Sandbox.ts"

export const sample = (name: string) =>
  JSON.parse(readFileSync(join(ROOT, `test/fixtures/orchestrator/collector-${name}.json`), "utf8"))

/** A stand-in for Session Orchestrator, registered as its `--register-root` would. It prints a sample for this project. */
export function install(box: Pick<Sandbox, "home" | "project" | "write">, name: string) {
  const snapshot = { ...sample(name), repo: { root: box.project, name: "project" } }
  box.write(`${box.home}/so/scripts/so-hud.mjs`, `console.log(${JSON.stringify(JSON.stringify(snapshot))})`)
  box.write(`${box.home}/.config/session-orchestrator/hud/so-root`, `${box.home}/so\n`)
}
