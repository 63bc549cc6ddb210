/** Runs the autonomous handoff's state machine for a driver: the mod, or the supervisor. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Time from "../../domain/base/Time.ts"
import * as AutoHandoff from "../../domain/handoff/AutoHandoff.ts"
import * as AutoMode from "../../domain/handoff/AutoMode.ts"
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
import * as Briefs from "./Briefs.ts"
import * as Capture from "./Capture.ts"
import * as HandoffSession from "./HandoffSession.ts"

const ACKNOWLEDGEMENT_CHECK_MS = 500

export interface Driver<R = never> {
  readonly gather: Capture.Gather
  /** Starts work that outlives the tick, but not the driver. */
  readonly fork: <Needs>(work: Effect.Effect<void, never, Needs>) => Effect.Effect<Fiber.Fiber<void>, never, Needs>
  /** Whether the host has a turn or a dialog open, and when the user last touched it. */
  readonly glance: Effect.Effect<Pick<AutoHandoff.Sight, "isBusy" | "touchedAt">, never, Core | Session>
  /** The countdown's line, at every tick of it. Without one, it is over. */
  readonly countdown: (line: string | undefined) => Effect.Effect<void, never, R>
  readonly say: (line: string) => Effect.Effect<void, never, R>
  /** Replaces the conversation by a fresh one, and gives that the prompt. */
  readonly switchOver: (prompt: string) => Effect.Effect<void, { readonly message: string }>
}

type Needs = Core | Session | ModelCalls

/** Gives the tick, which the driver runs every `Autopilot.TICK_MS`, one at a time. It starts work but never awaits it. */
export const make = <R>(driver: Driver<R>): Effect.Effect<void, never, Needs | R> => {
  let state = AutoHandoff.initial
  let job: AutoHandoff.Job = { _tag: "Running" }
  let worker: Fiber.Fiber<void> | undefined
  /** The mode as it would be on disk, where it could not be saved. Without it, a full disk would mean no back-off. */
  let unsaved: AutoMode.AutoMode | undefined

  const report = (next: AutoHandoff.Job) => Effect.sync(() => void (job = next))
  const failing = (failure: AutoHandoff.Failure) => (cause: string) => report({ _tag: "Failed", failure, cause })

  const start = Effect.fnUntraced(function* (work: Effect.Effect<void, never, Needs>) {
    if (worker !== undefined) yield* Fiber.interrupt(worker)
    job = { _tag: "Running" }
    worker = yield* driver.fork(work)
  })

  const capture = Effect.gen(function* () {
    const saved = yield* Capture.write(driver.gather, { subject: yield* HandoffSession.subject, kind: "automatic" })
    if (saved.shortfall !== undefined) return yield* failing("no-brief")(saved.shortfall)
    yield* report({ _tag: "Written", brief: saved.id, isVerifying: true })
    // Forked, so that a verdict that comes after the switch still reaches the file.
    yield* Fiber.await(yield* driver.fork(Capture.verify(saved)))
    yield* report({ _tag: "Written", brief: saved.id, isVerifying: false })
  }).pipe(Effect.catch(({ message }) => failing("no-brief")(message)))

  const switchOver = (shelf: Briefs.BriefFolder, id: string) =>
    Effect.gen(function* () {
      const brief = yield* Briefs.read(shelf, id)
      if (brief?.content !== "full") return yield* failing("no-brief")(Briefs.pathOf(shelf, id))
      yield* driver.switchOver(Prompts.carryOn(brief.path))
      while (!(yield* Briefs.isClaimed(shelf, brief))) yield* Effect.sleep(ACKNOWLEDGEMENT_CHECK_MS)
      yield* report({ _tag: "Acknowledged" })
    }).pipe(Effect.catch(({ message }) => failing("no-switch")(message)))

  const modeOf = (shelf: Briefs.BriefFolder) =>
    unsaved === undefined ? AutoModes.read(shelf) : Effect.succeed(unsaved)

  const record = Effect.fnUntraced(function* (
    shelf: Briefs.BriefFolder,
    change: (mode: AutoMode.AutoMode) => AutoMode.AutoMode,
  ) {
    const expected = change(yield* modeOf(shelf))
    unsaved = yield* AutoModes.change(shelf, change).pipe(
      Effect.as(undefined),
      Log.orElse("The handoff's mode was not saved.", expected),
    )
    return expected
  })

  const fail = Effect.fnUntraced(function* (shelf: Briefs.BriefFolder, failure: AutoHandoff.Failure, cause: string) {
    const [now, language] = [yield* Clock.currentTimeMillis, yield* Settings.language]
    const reason = HandoffMessages.failure[language][failure] + (cause && ` (${cause})`)
    yield* start(Effect.void)
    const text = AutoMode.failureNote(yield* record(shelf, (mode) => AutoMode.fail(mode, reason, now)), language)
    yield* HandoffSession.warn(text)
    yield* driver.say(text)
  })

  const obey = (shelf: Briefs.BriefFolder, order: AutoHandoff.Order): Effect.Effect<unknown, never, Needs | R> => {
    switch (order._tag) {
      case "Capture":
        return start(capture)
      case "Switch":
        return start(switchOver(shelf, order.brief))
      case "Succeed":
        return record(shelf, AutoMode.succeed)
      case "Fail":
        return fail(shelf, order.failure, order.cause)
    }
  }

  const isAllowed = Effect.fnUntraced(function* (project: string, now: number) {
    const mode = yield* modeOf(yield* Briefs.of(project))
    const isOn = AutoMode.isOn(mode, yield* Settings.get(HandoffSettings.auto)) && !AutoMode.isWaiting(mode, now)
    return isOn && !(yield* Notices.current).has(Notice.BYPASS)
  })

  const look = Effect.gen(function* () {
    const session = yield* Session
    const { id, project, transcript } = yield* session.identity
    const [now, beacon] = [yield* Clock.currentTimeMillis, yield* OwnBeacon.read]
    const context = beacon?.context ?? null
    const far = {
      now,
      session: id,
      context,
      job,
      isAllowed: false,
      isBusy: true,
      touchedAt: 0,
      transcriptAt: 0,
      turns: 0,
    }
    // Nearly every tick ends here, having read no file.
    if (context?.level !== "hard" || !beacon?.attended || !(yield* isAllowed(project, now))) return far
    const { isBusy, touchedAt } = yield* driver.glance
    const written = yield* Files.use((files) => files.stat(transcript ?? "")).pipe(
      Log.orElse("The transcript could not be looked at.", undefined),
    )
    return {
      ...far,
      isAllowed: true,
      isBusy: isBusy || beacon.subagents.length > 0,
      touchedAt,
      transcriptAt: written?.mtimeMs ?? 0,
      turns: (yield* session.read(HandoffProgress.turnsDocument))?.count ?? 0,
    }
  })

  const display = Effect.fnUntraced(function* (before: AutoHandoff.Phase, phase: AutoHandoff.Phase, now: number) {
    const language = yield* Settings.language
    if (phase._tag === "CountingDown")
      yield* driver.countdown(HandoffMessages.countingDown[language](Time.left(phase.until, now)))
    else if (before._tag === "CountingDown") yield* driver.countdown(undefined)
    if (phase._tag === before._tag) return
    if (phase._tag === "Cancelled") yield* driver.say(HandoffMessages.cancelled[language])
    // The session is about to go, and must not be written to as it does.
    if (phase._tag !== "Switching")
      yield* HandoffSession.show(HandoffProgress.notice(phase, language), HandoffProgress.key(phase))
  })

  return Effect.gen(function* () {
    const sight = yield* look
    const limits = {
      modelMs: (yield* Settings.get(HandoffSettings.modelSeconds)) * Time.SECOND,
      countdownMs: (yield* Settings.get(HandoffSettings.countdownSeconds)) * Time.SECOND,
    }
    const before = state.phase
    const [next, order] = AutoHandoff.step(state, sight, limits)
    state = next
    yield* display(before, next.phase, sight.now)
    if (order === undefined) return
    const { _tag, ...details } = order
    yield* Briefs.log(_tag.toLowerCase(), { session: sight.session, ...details })
    yield* obey(yield* Briefs.of((yield* HandoffSession.subject).project), order)
  })
}
