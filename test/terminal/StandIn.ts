/** Programs that record how they were called, in place of those that this system may not have. */
import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import { Environment } from "../../src/services/Environment.ts"
import * as Sandbox from "../support/Sandbox.ts"

export function make(programs: Record<string, { prints?: string; status?: number }>) {
  const box = Sandbox.make()
  const log = `${box.home}/calls.jsonl`
  for (const [name, { prints = "", status = 0 }] of Object.entries(programs)) {
    const source = `#!${process.execPath}
      const fs = require("node:fs")
      const call = { argv: [${JSON.stringify(name)}, ...process.argv.slice(2)], stdin: fs.readFileSync(0, "utf8"), env: process.env }
      fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify(call) + "\\n")
      // A new tab is expected to say that its script has begun.
      const launch = /\\/.*(?=start\\.sh$)/.exec(process.argv.find((word) => word.endsWith("start.sh")) ?? "")
      if (launch) fs.writeFileSync(launch[0] + "pid", String(process.pid))
      console.log(${JSON.stringify(prints)})
      process.exitCode = ${status}`
    box.write(`${box.home}/bin/${name}`, source, 0o755)
  }
  const calls = () => (existsSync(log) ? box.read(log).trim().split("\n") : []).map((line) => JSON.parse(line))

  /** Only the stand-ins are on the path. An error is returned like a result. */
  const run = (program, platform: string, variables = {}) =>
    Effect.runPromise(
      program.pipe(
        Effect.catch(Effect.succeed),
        Effect.updateService(Environment, (environment) => ({ ...environment, platform })),
        Effect.provide(box.layer({ PATH: `${box.home}/bin`, TMUX_TMPDIR: box.home, ...variables })),
      ),
    )
  return { box, calls, run }
}
