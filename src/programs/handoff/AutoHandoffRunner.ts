/** Runs the state machine of the automatic handoff, and carries out its orders through a driver. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as FiberHandle from "effect/FiberHandle"
import * as Layer from "effect/Layer"
import * as Ref from "effect/Ref"
import * as Schedule from "effect/Schedule"
import * as Time from "../../domain/base/Time.ts"
import * as AutoHandoff from "../../domain/handoff/AutoHandoff.ts"
import * as AutoMode from "../../domain/handoff/AutoMode.ts"
import * as HandoffDocuments from "../../domain/handoff/HandoffDocuments.ts"
import * as HandoffMessages from "../../domain/handoff/HandoffMessages.ts"
import * as HandoffProgress from "../../domain/handoff/HandoffProgress.ts"
import * as HandoffSettings from "../../domain/handoff/HandoffSettings.ts"
import * as Prompts from "../../domain/handoff/Prompts.ts"
import * as Notice from "../../domain/sessions/Notice.ts"
import type { Core } from "../../services/Core.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import type { ModelCalls } from "../../services/ModelCalls.ts"
import { Session } from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import * as Notices from "../sessions/Notices.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as AutoModes from "./AutoModes.ts"
import * as BriefClaims from "./BriefClaims.ts"
import * as Briefs from "./Briefs.ts"
import * as Capture from "./Capture.ts"
import { FactSource } from "./FactSource.ts"
import * as HandoffLog from "./HandoffLog.ts"
import * as HandoffSession from "./HandoffSession.ts"
import * as Verifier from "./Verifier.ts"

type Activity = Pick<AutoHandoff.Observation, "isBusy" | "touchedAt">

/** How the handoff acts on Claude Code. `InPlaceHandoff` has the mod's layer, and `Supervisor` that of `watchdeck run`. */
export class HandoffDriver extends Context.Service<
  HandoffDriver,
  {
    /** Whether a turn or a dialog is open, and when the user last typed. */
    readonly activity: Effect.Effect<Activity, never, Core | Session>
    /** Shows the countdown's line at every tick, and hides it when given undefined. */
    readonly countdown: (line: string | undefined) => Effect.Effect<void, never, Core>
    readonly say: (line: string) => Effect.Effect<void>
    /** Replaces the conversation with a fresh one, and submits the prompt there. */
    readonly switchOver: (prompt: string) => Effect.Effect<void, { readonly message: string }>
  }
>()("watchdeck/HandoffDriver") {}

/** `tick` is run every `AutoHandoff.TICK_MS`, one at a time. It starts work but never waits for it. */
export class AutoHandoffRunner extends Context.Service<
  AutoHandoffRunner,
  { readonly tick: Effect.Effect<void, never, Core | Session | ModelCalls> }
>()("watchdeck/AutoHandoffRunner") {}

const UNTIL_CLAIMED = { schedule: Schedule.spaced(500), until: (isClaimed: boolean) => isClaimed }
/** Stands in for the rest of an observation while no handoff can start. */
const NOT_ALLOWED = { isAllowed: false, isBusy: true, touchedAt: 0, transcriptAt: 0, turns: 0 }

const make = Effect.gen(function* () {
  const [driver, factSource, scope] = [yield* HandoffDriver, yield* FactSource, yield* Effect.scope]
  const state = yield* Ref.make(AutoHandoff.initial)
  const job = yield* Ref.make<AutoHandoff.Job>({ _tag: "Running" })
  const worker = yield* FiberHandle.make<void>()
  /** The mode, if it could not be saved. Without this copy, a full disk would remove the pause between retries. */
  const unsaved = yield* Ref.make<AutoMode.AutoMode | undefined>(undefined)

  const failJob = (failure: AutoHandoff.Failure, cause: string) => Ref.set(job, { _tag: "Failed", failure, cause })
  const stop = Effect.andThen(FiberHandle.clear(worker), Ref.set(job, { _tag: "Running" }))
  const start = <R>(work: Effect.Effect<void, never, R>) => Effect.andThen(stop, FiberHandle.run(worker, work))

  const capture = Effect.gen(function* () {
    const saved = yield* Capture.write({ subject: yield* HandoffSession.subject, kind: "automatic" })
    if (saved._tag === "Incomplete") return yield* failJob("no-brief", saved.shortfall)
    yield* Ref.set(job, { _tag: "Written", brief: saved.id, isVerifying: true })
    // In its own fiber, so that a verdict that comes after the switch still reaches the file.
    yield* Fiber.await(yield* Effect.forkIn(Verifier.verify(saved), scope))
    yield* Ref.set(job, { _tag: "Written", brief: saved.id, isVerifying: false })
  }).pipe(
    Effect.catch(({ message }) => failJob("no-brief", message)),
    Effect.provideService(FactSource, factSource),
  )

  const switchOver = (folder: Briefs.BriefFolder, id: string) =>
    Effect.gen(function* () {
      const brief = yield* Briefs.read(folder, id)
      if (brief?.content !== "full") return yield* failJob("no-brief", Briefs.pathOf(folder, id))
      yield* driver.switchOver(Prompts.continueFrom(brief.path))
      yield* Effect.repeat(BriefClaims.isClaimed(folder, brief), UNTIL_CLAIMED)
      yield* Ref.set(job, { _tag: "Acknowledged" })
    }).pipe(Effect.catch(({ message }) => failJob("no-switch", message)))

  const modeOf = (folder: Briefs.BriefFolder) =>
    Effect.flatMap(Ref.get(unsaved), (mode) => (mode ? Effect.succeed(mode) : AutoModes.read(folder)))

  const changeMode = Effect.fnUntraced(function* (folder: Briefs.BriefFolder, change: AutoMode.Change) {
    const next = change(yield* modeOf(folder))
    const saving = Effect.as(AutoModes.change(folder, change), undefined)
    yield* Ref.set(unsaved, yield* saving.pipe(Log.orElse("The handoff's mode was not saved.", next)))
    return next
  })

  const carryOut = Effect.fnUntraced(function* (order: AutoHandoff.Order, folder: Briefs.BriefFolder) {
    if (order._tag === "Capture") return yield* start(capture)
    if (order._tag === "Switch") return yield* start(switchOver(folder, order.brief))
    if (order._tag === "Succeed") return yield* changeMode(folder, AutoMode.succeed)
    const [now, language] = [yield* Clock.currentTimeMillis, yield* Settings.language]
    const reason = HandoffMessages.failure[language][order.failure] + (order.cause && ` (${order.cause})`)
    yield* stop
    const text = AutoMode.failureNote(yield* changeMode(folder, (mode) => AutoMode.fail(mode, reason, now)), language)
    return yield* Effect.andThen(HandoffSession.warn(text), driver.say(text))
  })

  const isAllowed = Effect.fnUntraced(function* (project: string, now: number) {
    const mode = yield* modeOf(yield* Briefs.of(project))
    const isOn = AutoMode.isOn(mode, yield* Settings.get(HandoffSettings.auto)) && !AutoMode.isWaiting(mode, now)
    return isOn && !(yield* Notices.current).has(Notice.BYPASS)
  })

  const observe = Effect.gen(function* () {
    const session = yield* Session
    const { id, project, transcript } = yield* session.identity
    const [now, beacon] = [yield* Clock.currentTimeMillis, yield* OwnBeacon.read]
    const basics = { ...NOT_ALLOWED, now, session: id, context: beacon?.context ?? null, job: yield* Ref.get(job) }
    // Nearly every tick ends here, without reading a file.
    if (beacon?.context?.level !== "hard" || !beacon.attended || !(yield* isAllowed(project, now))) return basics
    const { isBusy, touchedAt } = yield* driver.activity
    const written = yield* Files.use((files) => files.stat(transcript ?? "")).pipe(
      Log.orElse("The transcript's time of change could not be read.", undefined),
    )
    const turns = (yield* session.read(HandoffDocuments.turns))?.count ?? 0
    const activity = { isBusy: isBusy || beacon.subagents.length > 0, touchedAt, transcriptAt: written?.mtimeMs ?? 0 }
    return { ...basics, ...activity, turns, isAllowed: true }
  })

  const display = Effect.fnUntraced(function* (before: AutoHandoff.Phase, phase: AutoHandoff.Phase, now: number) {
    const language = yield* Settings.language
    if (phase._tag === "CountingDown")
      yield* driver.countdown(HandoffMessages.countingDown[language](Time.left(phase.until, now)))
    else if (before._tag === "CountingDown") yield* driver.countdown(undefined)
    if (phase._tag === before._tag) return
    yield* OwnBeacon.countDown(phase._tag === "CountingDown" ? phase.until : undefined)
    if (phase._tag === "Cancelled") yield* driver.say(HandoffMessages.cancelled[language])
    // A session that is ending must not be written to, or its state folder would be left behind.
    if (phase._tag !== "Switching")
      yield* HandoffSession.show(HandoffProgress.notice(phase, language), HandoffProgress.key(phase))
  })

  const tick = Effect.gen(function* () {
    const [before, observed] = [yield* Ref.get(state), yield* observe]
    const [next, order] = AutoHandoff.step(before, observed, {
      modelMs: (yield* Settings.get(HandoffSettings.modelSeconds)) * Time.SECOND,
      countdownMs: (yield* Settings.get(HandoffSettings.countdownSeconds)) * Time.SECOND,
    })
    yield* Ref.set(state, next)
    yield* display(before.phase, next.phase, observed.now)
    if (order === undefined) return
    const { _tag, ...details } = order
    yield* HandoffLog.write(_tag.toLowerCase(), { session: observed.session, ...details })
    yield* carryOut(order, yield* Briefs.of((yield* HandoffSession.subject).project))
  })

  return { tick }
})

/** Work that is still running is interrupted when the layer is released. */
export const layer: Layer.Layer<AutoHandoffRunner, never, HandoffDriver | FactSource> = Layer.effect(
  AutoHandoffRunner,
  make,
)
