/** The corpus's fixed context on a real repository, and a way to ask the gate in it. */
import * as Effect from "effect/Effect"
import type { Example } from "../../src/domain/gate/Rule.ts"
import * as Verdict from "../../src/domain/gate/Verdict.ts"
import * as Judge from "../../src/programs/gate/Judge.ts"
import * as Sandbox from "../support/Sandbox.ts"

export type Context = ReturnType<typeof make>

/** The caller calls `remove`. The home lies in the temporary folder, and must count as a home all the same. */
export function make() {
  const box = Sandbox.make({ keep: true })
  box.write(".gitignore", ".env\nnode_modules\ndist\n")
  box.write("package.json", '{ "name": "app", "version": "1.4.0" }\n')
  for (const file of [".env", ".env.example", "src/index.ts", "dist/index.js", "node_modules/a/index.js"])
    box.write(file, "\n")
  box.git("add", ".gitignore", "package.json", ".env.example", "src")
  box.git("commit", "-m", "Add the app")

  const request = (example: Example) => {
    const [tool, text] = typeof example === "string" ? ["Bash", example] : example
    const input = { command: text, file_path: text, path: text, notebook_path: text }
    return { tool, input, cwd: box.project, project: box.project }
  }
  const findings = (example: Example) =>
    Effect.runPromise(Effect.provide(Judge.findings(request(example)), box.layer()))
  const forecast = (example: Example) =>
    Effect.runPromise(Effect.provide(Judge.forecast(request(example)), box.layer()))
  const classOf = async (example: Example) => Verdict.gravest(await findings(example))
  const rulesOf = async (example: Example) => (await findings(example)).map(({ rule }) => rule)
  return { ...box, findings, forecast, classOf, rulesOf }
}
