/** The gate as the hooks and `explain` call it. */
import * as Effect from "effect/Effect"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import * as Evaluation from "../../domain/gate/Evaluation.ts"
import * as Finding from "../../domain/gate/Finding.ts"
import * as Forecast from "../../domain/gate/Forecast.ts"
import * as GatePolicy from "../../domain/gate/GatePolicy.ts"
import * as GateSettings from "../../domain/gate/GateSettings.ts"
import * as Assessment from "../../domain/gate/loss/Assessment.ts"
import * as ReadOnly from "../../domain/gate/loss/ReadOnly.ts"
import * as StakeReport from "../../domain/gate/loss/StakeReport.ts"
import * as Profile from "../../domain/gate/Profile.ts"
import type { Scene } from "../../domain/gate/Rule.ts"
import { Environment } from "../../services/Environment.ts"
import type { Files } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import type { Processes } from "../../services/Processes.ts"
import * as Settings from "../../services/Settings.ts"
import * as HostWorktree from "./HostWorktree.ts"
import * as Measure from "./Measure.ts"

export const policy: Effect.Effect<GatePolicy.GatePolicy, never, Settings.Settings> = Settings.Settings.use(
  ({ sources }) => Effect.map(sources, GatePolicy.from),
)

/** Evaluates the call and derives something from it, measuring whatever either step asks for. */
export const evaluate = Effect.fnUntraced(function* <A>(
  request: Evaluation.Request,
  derive: (evaluation: Evaluation.Evaluation, policy: GatePolicy.GatePolicy) => A,
) {
  const { folders, variables } = yield* Environment
  const current = yield* policy
  return yield* Measure.settle(
    (facts) => derive(Evaluation.evaluate({ ...request, folders, variables, facts }, current), current),
    Measure.FOR_RULES,
    Evaluation.isQuick(request),
  )
})

/** All findings for a call, whatever the profile. A bug in the gate also becomes a finding. */
export const findings = (
  request: Evaluation.Request,
): Effect.Effect<ReadonlyArray<Finding.Finding>, never, Environment | Files | Git | Processes | Settings.Settings> =>
  Effect.map(judge(request), (judged) => judged.findings)

/** Measures what an outward call would do. It was already judged within the time limit, so a timeout is a bug. */
export const forecast = (
  request: Evaluation.Request,
): Effect.Effect<Finding.Forecast, never, Environment | Files | Git | Processes | Settings.Settings> =>
  Effect.map(
    evaluate(request, (evaluation, { language }) => Forecast.linesOf(evaluation, language)).pipe(Effect.orDie),
    ({ value, measured }) => Forecast.make(value, measured, request),
  )

/** Derives something from the commands that an evaluation has read. A failure here never refuses the call. */
const measureRisk = <A>({ scene }: Evaluation.Evaluation, derive: (scene: Scene) => A, fallback: A, isQuick = false) =>
  Measure.settle((facts) => derive({ ...scene, facts }), Measure.FOR_FILES, isQuick).pipe(
    Effect.catchDefect(Effect.fail),
    Log.orElse("What a call puts at risk could not be measured.", { value: fallback, measured: [] }),
  )

/** `ownRepositories` gives those that the session has made. It is run only if a finding could depend on them. */
export const assess = Effect.fnUntraced(function* <R = never>(
  evaluation: Evaluation.Evaluation,
  tool: string,
  ownRepositories: Effect.Effect<ReadonlyArray<string>, never, R> = Effect.succeed([]),
  isQuick: boolean = false,
) {
  const unmeasured = Assessment.unmeasured(tool, evaluation.findings, evaluation.scene.commands)
  if (ReadOnly.isTool(tool) || !ToolCall.TOOLS.includes(tool)) return { value: unmeasured, measured: [] }
  const own = evaluation.matches.some(Assessment.mayBeScratch) ? yield* ownRepositories : []
  return yield* measureRisk(evaluation, (scene) => Assessment.of(evaluation, tool, own, scene), unmeasured, isQuick)
})

const assessUnjudged = (request: Evaluation.Request): ReturnType<typeof HostWorktree.assess> =>
  HostWorktree.isRemoval(request)
    ? HostWorktree.assess(request)
    : Effect.succeed(Assessment.unmeasured(request.tool, []))

/** A call's findings, waived where it is measured to lose nothing, and what it puts at risk. */
export const judge = <R = never>(
  request: Evaluation.Request,
  ownRepositories?: Effect.Effect<ReadonlyArray<string>, never, R>,
): Effect.Effect<Assessment.Assessment, never, Environment | Settings.Settings | R | Files | Git | Processes> =>
  ToolCall.isJudged(request.tool)
    ? evaluate(request, (evaluation) => evaluation).pipe(
        // A measured fact may be a script, which adds any number of commands.
        Effect.flatMap(({ value, measured }) =>
          assess(value, request.tool, ownRepositories, measured.length === 0 && Evaluation.isQuick(request)),
        ),
        Effect.map(({ value }) => value),
        Effect.catchTag("TooSlow", (slow) =>
          Effect.map(policy, (it) => Assessment.unmeasured(request.tool, [Evaluation.report(slow, [], it.language)])),
        ),
      )
    : assessUnjudged(request)

/** A deck runs in another folder than the session, whose repository may ask for a stricter profile. */
const profileFor = Effect.fnUntraced(function* ({ project }: Evaluation.Request) {
  const here = yield* Settings.get(GateSettings.profile)
  const there = yield* Effect.provideService(
    Settings.get(GateSettings.profile),
    Settings.Settings,
    yield* Settings.make(project),
  )
  return Profile.stricter(here, there)
})

/** The findings that are not waived. The `strict` profile ignores trust. */
export const objections = Effect.fnUntraced(function* (
  request: Evaluation.Request,
): Effect.fn.Return<ReadonlyArray<Finding.Finding>, never, Environment | Files | Git | Processes | Settings.Settings> {
  const found = yield* findings(request)
  const profile = found.some(({ waiver }) => waiver === "trusted") ? yield* profileFor(request) : "balanced"
  return found.filter((finding) => Finding.action(finding, profile) !== "run")
})

/** What a destructive call would lose, for its question. */
export const stake: (
  request: Evaluation.Request,
) => Effect.Effect<StakeReport.StakeReport, never, Environment | Files | Git | Processes | Settings.Settings> =
  Effect.fnUntraced(
    function* (request: Evaluation.Request) {
      const { value: evaluation } = yield* evaluate(request, (it) => it)
      const { language } = yield* policy
      const report = (scene: Scene) => StakeReport.of(evaluation, request.tool, language, scene)
      return (yield* measureRisk(evaluation, report, StakeReport.unknown)).value
    },
    Log.orElse("What a call would lose could not be measured.", StakeReport.unknown),
  )
