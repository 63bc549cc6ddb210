/** The gate as the hooks and `explain` call it. */
import * as Effect from "effect/Effect"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import * as Evaluation from "../../domain/gate/Evaluation.ts"
import type * as Finding from "../../domain/gate/Finding.ts"
import * as Forecast from "../../domain/gate/Forecast.ts"
import * as GatePolicy from "../../domain/gate/GatePolicy.ts"
import * as Exposure from "../../domain/gate/loss/Exposure.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { Settings } from "../../services/Settings.ts"
import * as Measure from "./Measure.ts"

export const policy: Effect.Effect<GatePolicy.GatePolicy, never, Settings> = Settings.use(({ sources }) =>
  Effect.map(sources, GatePolicy.from),
)

/** Evaluates the call and derives something from it, measuring whatever either step asks for. */
export const evaluate = Effect.fnUntraced(function* <A>(
  request: Evaluation.Request,
  derive: (evaluation: Evaluation.Evaluation, policy: GatePolicy.GatePolicy) => A,
) {
  const { folders, variables } = yield* Environment
  const current = yield* policy
  return yield* Measure.settle((facts) =>
    derive(Evaluation.evaluate({ ...request, folders, variables, facts }, current), current),
  )
})

/** All findings for a call, whatever the profile. A bug in the gate also becomes a finding. */
export const findings = (request: Evaluation.Request): Effect.Effect<ReadonlyArray<Finding.Finding>, never, Core> =>
  ToolCall.isJudged(request.tool)
    ? evaluate(request, (evaluation) => evaluation.findings).pipe(
        Effect.map(({ value }) => value),
        Effect.catchTag("TooSlow", (slow) => Effect.map(policy, (it) => [Evaluation.report(slow, [], it.language)])),
      )
    : Effect.succeed([])

/** Measures what an outward call would do. It was already judged within the time limit, so a timeout is a bug. */
export const forecast = (request: Evaluation.Request): Effect.Effect<Finding.Forecast, never, Core> =>
  Effect.map(
    evaluate(request, (evaluation, { language }) => Forecast.linesOf(evaluation, language)).pipe(Effect.orDie),
    ({ value, measured }) => Forecast.make(value, measured, request),
  )

/** A call's findings, and what it puts at risk. */
export const judge = (request: Evaluation.Request) =>
  Effect.map(findings(request), (found) => ({ findings: found, exposure: Exposure.none }))

/** What a destructive call would lose, for its question. `isComplete` says that all of it is in the call's exposure. */
export const stake = (_request: Evaluation.Request) => Effect.succeed({ lines: new Array<string>(), isComplete: false })
