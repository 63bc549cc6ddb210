/** Judging a line takes time in proportion to its length. */
import { execFileSync } from "node:child_process"
import { mkdirSync } from "node:fs"
import { join } from "node:path"
import { CLI, cpuMs, environment, figure, interleave, scratchHome, type Suite } from "../Measure.ts"

export const measure: Suite = async () => {
  const home = scratchHome()
  const [cwd, env] = [join(home, "project"), environment(home)]
  mkdirSync(cwd)
  execFileSync("git", ["init", "-q"], { cwd, env })
  for (let index = 0; index < 5000; index++) mkdirSync(join(cwd, `old${index}`))
  const judge = (count: number) => {
    const command = Array.from({ length: count }, (_, index) => `rm -rf old${index}`).join("; ")
    const input = JSON.stringify({ tool: "Bash", command })
    return () => cpuMs({ argv: [process.execPath, CLI, "explain", "--batch"], input, cwd, env })
  }
  const ms = await interleave(5, { short: judge(500), long: judge(5000) })
  return [figure("judging 5,000 `rm -rf` on one line, CPU", ms("long"), "500 of them", ms("short"), 10)]
}
