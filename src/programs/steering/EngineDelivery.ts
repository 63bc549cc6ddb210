/** Carries out a session's orders through the bridge. All progress is on disk, so a new engine goes on where the last stopped. */
import * as Effect from "effect/Effect"
import * as FiberMap from "effect/FiberMap"
import * as Schedule from "effect/Schedule"
import { hostId } from "../../domain/claude/Identity.ts"
import * as Order from "../../domain/steering/Order.ts"
import * as Reasons from "../../domain/steering/Reasons.ts"
import * as Bridge from "../../services/Bridge.ts"
import type { InSession } from "../../services/Core.ts"
import * as Log from "../../services/Log.ts"
import type { ModelCalls } from "../../services/ModelCalls.ts"
import { Outbox } from "../../services/Outbox.ts"
import * as Session from "../../services/Session.ts"
import { SessionError } from "../sessions/SessionError.ts"
import * as UndoNotices from "../snapshots/UndoNotices.ts"
import * as ContextMonitor from "../status-line/ContextMonitor.ts"
import * as AskedHandoff from "./AskedHandoff.ts"
import * as Orders from "./Orders.ts"
import * as SteeringEvents from "./SteeringEvents.ts"

export type Needs = InSession | Bridge.Bridge | ModelCalls | Outbox

/** Less than a sender waits. */
const EXIT_MS = 4000
const DONE: Order.Stage = { _tag: "Done", joins: false, reply: "" }

/** The same prompt id may be sent to several conversations of one process. */
const keyOf = ({ session, id }: Order.Order): string => `${session}.${id}`

const refuse = (message: string) => new SessionError({ message })

const awaitEnding = Effect.fnUntraced(function* (order: Order.Order, joins: boolean) {
  const ended = yield* Bridge.call("ending", keyOf(order))
  yield* ended === null
    ? Orders.giveUp(order, `${Reasons.RELOADED} \`watchdeck show\` has the reply.`)
    : Orders.move(order, Reasons.ofTurn(ended, joins, yield* Orders.masker))
})

/** The mod's own hook does not hear a prompt that the mod submits, so what it would attach goes ahead. */
const tellContext = Effect.gen(function* () {
  yield* Effect.andThen(ContextMonitor.tellModel, UndoNotices.tell)
  const texts = yield* Outbox.use((outbox) => outbox.take("model"))
  const refusal = texts.length === 0 ? null : yield* Bridge.call("tell", texts.join("\n\n"))
  if (refusal !== null) return yield* refuse(refusal)
}).pipe(Log.isolate("The model did not get the context for a prompt from outside."))

/** The bridge passes a prompt on only once, however often it is offered. */
const offer = Effect.fnUntraced(function* (order: Order.Order, load: string, joins: boolean) {
  if (!joins) yield* tellContext
  const params = { id: keyOf(order), load, session: hostId(order.session), text: order.text, joins }
  const entry = yield* Bridge.call("prompt", params)
  if (entry._tag === "Forgotten") return yield* Orders.abandon(order, Reasons.RELOADED)
  if (entry._tag === "Dropped") return yield* Orders.giveUp(order, Reasons.ofHost(entry.reason))
  if (entry._tag === "Entered" && joins) yield* SteeringEvents.noteJoined(order.text)
  yield* Orders.move(order, entry._tag === "Busy" ? { _tag: "Queued" } : { _tag: "Taken", joins })
})

const needsNoDraft = Effect.filterOrFail(
  Bridge.call("draft", null),
  (draft) => draft === "",
  () => refuse(Reasons.DRAFT),
)

/** The host is busy for a moment before a turn and after it, so this is tried for a second. */
const interrupt = Effect.gen(function* () {
  if ((yield* Bridge.call("turn", null)).isRunning) return yield* Bridge.call("abort", null)
  return (yield* Bridge.call("session", null)).isIdle ? null : yield* refuse(Reasons.NO_TURN)
}).pipe(Effect.retry({ schedule: Schedule.spaced(200), times: 5 }))

const end = Effect.gen(function* () {
  yield* needsNoDraft
  yield* interrupt
  yield* Effect.repeat(Bridge.call("turn", null), {
    schedule: Schedule.spaced(100),
    times: 10,
    until: ({ isFree }) => isFree,
  })
  yield* Effect.timeoutOrElse(Bridge.call("exit", null), { duration: EXIT_MS, orElse: () => refuse(Reasons.ASKS) })
  // The host looks idle while it exits, and must not be offered a queued prompt.
  for (const order of yield* Orders.open((yield* Session.identity).id))
    if (Order.isWaiting(order)) yield* Orders.giveUp(order, Reasons.GONE)
})

const mayHandOff = Effect.andThen(
  needsNoDraft,
  Effect.filterOrFail(
    Bridge.call("session", null),
    ({ isIdle }) => isIdle,
    () => refuse(Reasons.WORKING),
  ),
)

/** `again` asks for another round. A round tells whether any order is still open. */
export const make = Effect.fnUntraced(function* (again: Effect.Effect<void>) {
  const jobs = yield* FiberMap.make<string>()
  const start = <E>(name: string, work: Effect.Effect<void, E, Needs>) =>
    FiberMap.run(jobs, name, Log.isolate("An order from outside failed.")(work), { onlyIfMissing: true })

  const act = Effect.fnUntraced(function* ({ kind }: Order.Order) {
    if (kind === "interrupt") return yield* interrupt
    if (kind === "end") return yield* end
    yield* mayHandOff
    yield* start("handoff", AskedHandoff.run)
  })

  const follow = (order: Order.Order) => {
    const { stage } = order
    if (stage._tag !== "Offered" && stage._tag !== "Taken") return Effect.void
    const step = stage._tag === "Offered" ? offer(order, stage.load, stage.joins) : awaitEnding(order, stage.joins)
    return start(
      `${keyOf(order)} ${stage._tag}`,
      step.pipe(
        Effect.catchTag("BridgeError", ({ reason }) => Orders.giveUp(order, Reasons.ofHost(reason))),
        Effect.andThen(again),
      ),
    )
  }

  /** It is marked first, so that a later engine does not repeat it. */
  const command = Effect.fnUntraced(function* (order: Order.Order, load: string) {
    const begun = yield* Orders.move(order, { _tag: "Offered", load, joins: false })
    if (begun === undefined) return
    yield* act(begun).pipe(
      Effect.andThen(Orders.move(begun, DONE)),
      Effect.catchTags({
        BridgeError: ({ reason }) => Orders.giveUp(begun, Reasons.ofHost(reason)),
        SessionError: ({ message }) => Orders.giveUp(begun, message),
      }),
    )
  })

  return Effect.gen(function* () {
    const [{ id: session }, pid] = [yield* Session.identity, yield* SteeringEvents.ownPid]
    if ((yield* Orders.open(session)).length === 0) return false
    const turn = yield* Bridge.call("turn", null)
    // After `/clear`, the engine keeps the old id until it has seen the new conversation start.
    if ((yield* Bridge.call("session", null)).id !== hostId(session)) return true
    const stored = yield* Orders.open(session)
    for (const order of stored) if (order.pid !== pid) yield* Orders.abandon(order, Reasons.DIED)
    const orders = stored.filter((order) => order.pid === pid)

    const commands = orders.filter((order) => !Order.isPrompt(order))
    for (const order of commands)
      yield* Order.isWaiting(order) ? command(order, turn.load) : Orders.giveUp(order, Reasons.SILENT)
    if (commands.length > 0) return yield* Effect.as(again, true)

    const offered = Order.next(orders, turn)
    for (const order of orders) {
      const stage: Order.Stage = offered.includes(order)
        ? { _tag: "Offered", load: turn.load, joins: turn.isRunning }
        : { _tag: "Queued" }
      const current = offered.includes(order) || order.stage._tag === "Sent" ? yield* Orders.move(order, stage) : order
      // A job may have moved the order on since it was listed.
      if (current !== undefined && (yield* Orders.read(current))?.stage._tag === current.stage._tag)
        yield* follow(current)
    }
    return true
  })
})
