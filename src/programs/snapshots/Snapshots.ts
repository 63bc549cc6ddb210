/** Saves before a session's calls. Both drivers do so, but only the engine takes a checkpoint after each call. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as FiberSet from "effect/FiberSet"
import * as Latch from "effect/Latch"
import * as Layer from "effect/Layer"
import * as Ref from "effect/Ref"
import * as Schedule from "effect/Schedule"
import * as Semaphore from "effect/Semaphore"
import type { Call, SessionEvent } from "../../bridge/protocol.d.ts"
import * as Time from "../../domain/base/Time.ts"
import type * as Exposure from "../../domain/gate/loss/Exposure.ts"
import * as OpenSnapshots from "../../domain/snapshots/OpenSnapshots.ts"
import * as Protection from "../../domain/snapshots/Protection.ts"
import * as UndoSettings from "../../domain/snapshots/UndoSettings.ts"
import type { Environment } from "../../services/Environment.ts"
import type { ExactFiles } from "../../services/ExactFiles.ts"
import type { Files } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import type { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import * as OwnCli from "../base/OwnCli.ts"
import * as CallSnapshots from "./CallSnapshots.ts"
import * as Store from "./Store.ts"
import * as TurnSnapshots from "./TurnSnapshots.ts"

export class Snapshots extends Context.Service<
  Snapshots,
  {
    /** Saves what the call puts at risk. A held call is saved before its question, and again after the yes. */
    readonly protect: (call: Call, exposure: Exposure.Exposure, isHeld: boolean) => Effect.Effect<Protection.Protection>
    /** For a call that will not run after all. */
    readonly discard: (id: string) => Effect.Effect<void>
    readonly observe: (event: SessionEvent) => Effect.Effect<void>
  }
>()("watchdeck/Snapshots") {}

type Needs = Environment | ExactFiles | Files | Git | Processes | Session.Session | Settings.Settings | State

interface Driver {
  /** Waits for a checkpoint that is under way, and gives it if the call's snapshot can build on it. */
  readonly awaitCheckpoint: (call: Call) => Effect.Effect<TurnSnapshots.Checkpoint | undefined, never, Needs>
  readonly observe: (event: SessionEvent) => Effect.Effect<void, never, Needs>
}

const make = ({ awaitCheckpoint, observe }: Driver): Effect.Effect<Snapshots["Service"], never, Needs> =>
  Effect.map(Effect.context<Needs>(), (context) => ({
    protect: Effect.fnUntraced(function* (call, exposure, isHeld) {
      if (exposure.reach === "nothing") return Protection.unneeded
      yield* Session.update(OpenSnapshots.document, OpenSnapshots.noteWriting)
      const checkpoint = yield* awaitCheckpoint(call)
      return yield* CallSnapshots.take(call, exposure, isHeld, checkpoint?.capture)
    }, Effect.provide(context)),
    discard: (id) => Effect.provide(CallSnapshots.discard(id), context),
    observe: (event) => Effect.provide(observe(event), context),
  }))

/** Takes what the event has ended out of the session's lists at once, and gives the work of closing it. */
const closing = Effect.fnUntraced(function* (event: SessionEvent) {
  const calls = yield* CallSnapshots.endedBy(event)
  const endsTurn = event._tag === "TurnEnded" || event._tag === "Ended"
  const turn =
    event._tag === "Prompted" ? yield* TurnSnapshots.begin(event.text) : endsTurn ? yield* TurnSnapshots.end : null
  if (calls.length === 0 && turn === null) return undefined
  const isOnTime = event._tag === "ToolEnded" || event._tag === "TurnEnded"
  const { endedAt } = isOnTime ? { endedAt: Infinity } : yield* CallSnapshots.lateEnding
  return Effect.fnUntraced(function* (latest?: TurnSnapshots.Checkpoint) {
    const ending = { endedAt, after: latest?.capture }
    for (const call of calls) yield* CallSnapshots.close(call, ending)
    if (turn !== null) yield* TurnSnapshots.close(turn, ending)
  })
})

/** A hook ends with its event, so a process of its own takes the turn's checkpoint. */
export const layerClassic: Layer.Layer<Snapshots, never, Needs> = Layer.effect(
  Snapshots,
  make({
    awaitCheckpoint: Effect.fnUntraced(function* () {
      const turn = yield* TurnSnapshots.current
      const left = (turn?.at ?? 0) + TurnSnapshots.WAIT_MS - (yield* Clock.currentTimeMillis)
      if (turn === null || left <= 0 || !(yield* TurnSnapshots.isWanted)) return undefined
      const stored = Effect.repeat(Store.summary(turn.snapshot), { schedule: Schedule.spaced(20), until: Boolean })
      return yield* Effect.as(Effect.timeoutOption(stored, Math.min(left, TurnSnapshots.WAIT_MS)), undefined)
    }),
    observe: Effect.fnUntraced(function* (event) {
      yield* (yield* closing(event))?.() ?? Effect.void
      if (event._tag !== "Prompted" || !(yield* Settings.get(UndoSettings.isOn))) return
      const { id, cwd, project } = yield* Session.identity
      yield* OwnCli.detach(["undo", "checkpoint", `--session=${id}`, `--project=${project}`], { cwd }).pipe(
        Log.ignore("A checkpoint could not be started."),
      )
    }),
  }),
)

/** A turn's checkpoint starts once the prompt has left, so that it does not compete with the host for the processor. */
const SEND_MS = 250
/** People edit files too, so a checkpoint older than this is taken again before a call. */
const STALE_MS = 30 * Time.SECOND

export const layerEngine: Layer.Layer<Snapshots, never, Needs> = Layer.effect(
  Snapshots,
  Effect.gen(function* () {
    const [jobs, inTurn] = [yield* FiberSet.make(), (yield* Semaphore.make(1)).withPermits(1)]
    const latest = yield* Ref.make<TurnSnapshots.Checkpoint | undefined>(undefined)
    /** Opens when the turn's checkpoint must not be put off any longer. */
    const isUrgent = yield* Latch.make()
    /** The running calls that may write. */
    const writers = new Set<string>()

    const start = (job: Effect.Effect<unknown, never, Needs>) =>
      Effect.asVoid(FiberSet.run(jobs, inTurn(Log.isolate("A checkpoint failed.")(job))))
    const refresh = Ref.get(latest).pipe(
      Effect.flatMap(TurnSnapshots.checkpoint),
      Effect.tap((taken) => Ref.set(latest, taken)),
    )
    const startTurn = Effect.gen(function* () {
      yield* Effect.timeoutOption(isUrgent.await, SEND_MS)
      const taken = (yield* TurnSnapshots.current) && (yield* refresh)
      if (taken) yield* TurnSnapshots.save(taken)
    })
    const fresh = Effect.gen(function* () {
      const known = yield* Ref.get(latest)
      const isFresh =
        known?.workingCopy === (yield* CallSnapshots.place).folder &&
        (yield* Clock.currentTimeMillis) - known.capture.at < STALE_MS
      return isFresh ? known : yield* refresh
    })
    const idle = Effect.andThen(isUrgent.open, inTurn(Effect.void))

    return yield* make({
      awaitCheckpoint: Effect.fnUntraced(function* ({ id }) {
        writers.add(id)
        yield* isUrgent.open
        const job = yield* FiberSet.run(jobs, inTurn(fresh))
        return yield* Effect.timeoutOrElse(Fiber.join(job), {
          duration: TurnSnapshots.WAIT_MS,
          orElse: () => Effect.as(Effect.logInfo("A call did not wait for a slow checkpoint."), undefined),
        })
      }),
      observe: Effect.fnUntraced(function* (event) {
        const close = yield* closing(event)
        if (event._tag === "ToolEnded" && writers.delete(event.call.id))
          yield* start(Effect.flatMap(refresh, close ?? (() => Effect.void)))
        else if (close !== undefined) yield* Effect.andThen(isUrgent.open, start(close()))
        if (event._tag === "Prompted") yield* Effect.andThen(isUrgent.close, start(startTurn))
        if (event._tag === "Ended") yield* Effect.timeoutOption(idle, TurnSnapshots.WAIT_MS)
      }),
    })
  }),
)

/** Saves nothing. For tests of other subjects. */
export const layerNone: Layer.Layer<Snapshots> = Layer.succeed(Snapshots, {
  protect: () => Effect.succeed(Protection.unneeded),
  discard: () => Effect.void,
  observe: () => Effect.void,
})
