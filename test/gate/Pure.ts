/** The gate with no machine behind it: every fact is unknown. */
import * as System from "../../src/domain/base/System.ts"
import * as Evaluation from "../../src/domain/gate/Evaluation.ts"
import * as MachineFacts from "../../src/domain/shell/MachineFacts.ts"

const variables = { HOME: "/home/dev" }
const surroundings = {
  cwd: "/home/dev/app",
  project: "/home/dev/app",
  variables,
  folders: System.folders(variables),
  facts: MachineFacts.none,
}
const policy = { language: "en", protectedBranches: [], rules: [], exceptions: [] } as const

export const evaluate = (command: unknown, tool = "Bash") =>
  Evaluation.evaluate({ ...surroundings, tool, input: { command } }, policy)

/** mulberry32, giving whole numbers below a bound. */
export const random = (seed: number) => (bound: number) => {
  seed = (seed + 0x6d2b79f5) | 0
  let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1)
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)
  return ((mixed ^ (mixed >>> 14)) >>> 0) % bound
}
