import * as Effect from "effect/Effect"
import * as Evaluation from "../../domain/gate/Evaluation.ts"
import type { Finding, Forecast } from "../../domain/gate/Finding.ts"
import * as Config from "../../services/Config.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import * as Measure from "./Measure.ts"

export interface Request {
  readonly tool: string
  /** The tool's input as the host gave it. */
  readonly input: unknown
  /** Where the call would run. */
  readonly cwd: string
  /** Where the session started. */
  readonly project: string
}

/** The findings with all that led to them. */
export const evaluate = Effect.fnUntraced(function* (request: Request) {
  const { folders, variables } = yield* Environment
  const policy = { language: yield* Config.language, protectedBranches: [], rules: [], exceptions: [] }
  return yield* Measure.settle((answers) => Evaluation.evaluate({ ...request, folders, variables }, policy, answers))
})

/** Every objection to a call, whatever the profile. */
export const findings = (request: Request): Effect.Effect<ReadonlyArray<Finding>, never, Core> =>
  Evaluation.isJudged(request.tool)
    ? Effect.map(evaluate(request), (evaluation) => evaluation.findings)
    : Effect.succeed([])

/** Measures what an outward call would do. */
export const forecast = (_request: Request): Effect.Effect<Forecast, never, Core> =>
  Effect.succeed({ lines: [], fingerprint: "" })
