/** The sender's side of an order: it stores the order, and waits for what the session makes of it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as Schema from "effect/Schema"
import * as Time from "../../domain/base/Time.ts"
import { SessionId } from "../../domain/claude/Identity.ts"
import * as SessionFile from "../../domain/claude/SessionFile.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import type { Row } from "../../domain/sessions/SessionList.ts"
import * as Mailbox from "../../domain/steering/Mailbox.ts"
import * as Order from "../../domain/steering/Order.ts"
import * as Prompt from "../../domain/steering/Prompt.ts"
import * as Reasons from "../../domain/steering/Reasons.ts"
import type { Core } from "../../services/Core.ts"
import type { FileError } from "../../services/Files.ts"
import * as RandomId from "../../services/RandomId.ts"
import { State } from "../../services/State.ts"
import * as SessionFiles from "../claude/SessionFiles.ts"
import { SessionError } from "../sessions/SessionError.ts"
import * as Sessions from "../sessions/Sessions.ts"
import * as Orders from "./Orders.ts"

const POLL_MS = 50
const REPLY_POLL_MS = 250
/** Long enough for a killed engine to be replaced. */
const ACCEPT_MS = 8 * Time.SECOND
/** A session that has just started writes its beacon a moment before the rest. */
const UNTIL_LISTENING = { schedule: Schedule.spaced(POLL_MS), times: 20, until: (listens: boolean) => listens }
/** For this long, Claude Code may list a session whose beacon is yet to appear. */
const STARTING_MS = 10 * Time.SECOND
const UNTIL_GUARDED = { schedule: Schedule.spaced(250), times: STARTING_MS / 250 }
/** Claude Code's own file and a Stop hook disagree for a moment at the end of a turn. */
const STOPPED_MS = 3 * Time.SECOND

type Name = Pick<Order.Order, "session" | "id">
type Sent<A> = Effect.fn.Return<A, SessionError | FileError, Core>

const fail = (message: string) => new SessionError({ message })

export const newId: Effect.Effect<string> = RandomId.hex(12)

export const rowOf = Effect.fnUntraced(function* (session: string): Effect.fn.Return<Row, SessionError, Core> {
  const row = (yield* Sessions.snapshotWithLost).rows.find(({ id }) => id === session)
  return row ?? (yield* fail(Reasons.GONE))
})

/** Both parts become a path, and may come from another machine. */
const stored = (name: Name): Effect.Effect<Order.Order | undefined, SessionError, State> =>
  Schema.is(SessionId)(name.session) && Schema.is(Prompt.Prompt.fields.id)(name.id)
    ? Orders.read(name)
    : fail("That is not the id of a session and a prompt.")

const current = (name: Name): Effect.Effect<Order.Order, SessionError, State> =>
  Effect.flatMap(stored(name), (order) => {
    if (order === undefined) return fail("The session has no such prompt.")
    return order.stage._tag === "Returned" ? fail(order.stage.reason) : Effect.succeed(order)
  })

const beaconOf = (session: string) => State.use((state) => state.load(Beacon.document.path(session), Beacon.Beacon))

const place = Effect.fnUntraced(function* (order: Name & Pick<Order.Order, "kind" | "text">): Sent<void> {
  const now = yield* Clock.currentTimeMillis
  const isStarting = ({ driver, startedAt }: Row): boolean => driver === "unguarded" && now - startedAt < STARTING_MS
  const row = yield* Effect.repeat(rowOf(order.session), { ...UNTIL_GUARDED, while: isStarting })
  const objection = Reasons.against(row, order)
  if (objection !== undefined) return yield* fail(objection)
  const listener = State.use((state) => state.load(Mailbox.listener.path(row.id), Mailbox.listener.schema))
  const listens = Effect.map(listener, (found) => found?.pid === row.pid)
  if (!(yield* Effect.repeat(listens, UNTIL_LISTENING))) return yield* fail(Reasons.OLDER)
  yield* Orders.add({ ...order, pid: row.pid, stage: { _tag: "Sent" } })
})

/** No hook runs to accept a prompt, so the sender does, unless the turn's last hook has run meanwhile. */
const stageOnClassic = (beacon: Beacon.Beacon): Order.Stage =>
  Reasons.isBusy(beacon) ? { _tag: "Queued" } : { _tag: "Returned", reason: Reasons.CLASSIC_IDLE }

/** Waits until `isAccepted`. An order that nobody has touched in time is withdrawn, so that it cannot act later. */
const awaitAcceptance = Effect.fnUntraced(function* (
  name: Name,
  isAccepted: (order: Order.Order) => boolean,
): Sent<Order.Order> {
  const deadline = (yield* Clock.currentTimeMillis) + ACCEPT_MS
  for (;;) {
    const order = yield* current(name)
    const isLate = (yield* Clock.currentTimeMillis) >= deadline
    if (isAccepted(order) || (isLate && order.stage._tag !== "Sent")) return order
    const beacon = yield* beaconOf(name.session)
    if (order.stage._tag === "Sent" && beacon?.driver === "classic") yield* Orders.move(order, stageOnClassic(beacon))
    else if (order.stage._tag === "Sent" && (isLate || beacon === undefined))
      yield* Orders.move(order, { _tag: "Returned", reason: (yield* Orders.whyOrphaned(order)) ?? Reasons.SILENT })
    else yield* Effect.sleep(POLL_MS)
  }
})

export const send = Effect.fnUntraced(function* (
  session: string,
  { id, text, isNow }: Prompt.Prompt,
): Sent<Prompt.Delivery> {
  const objection = Prompt.objection(text)
  if (objection !== undefined) return yield* fail(objection)
  if ((yield* stored({ session, id })) === undefined)
    yield* place({ session, id, text, kind: isNow ? "now" : "prompt" })
  const order = yield* awaitAcceptance({ session, id }, (each) => Order.delivery(each) !== undefined)
  const isClassic = (yield* beaconOf(session))?.driver === "classic"
  return isNow && isClassic ? "entered" : (Order.delivery(order) ?? "queued")
})

export const command = Effect.fnUntraced(function* (
  session: string,
  kind: "interrupt" | "handoff" | "end",
): Sent<void> {
  const name = { session, id: yield* newId }
  yield* place({ ...name, kind, text: "" })
  const order = yield* awaitAcceptance(name, ({ stage }) => stage._tag === "Done")
  if (order.stage._tag !== "Done" && (yield* Orders.whyOrphaned(order)) === undefined)
    return yield* fail(Reasons.SILENT)
})

export const awaitStart = Effect.fnUntraced(function* (session: string, id: string): Sent<string | null> {
  for (;;) {
    const order = yield* stored({ session, id })
    if (order === undefined) return yield* fail("The session has no such prompt.")
    if (order.stage._tag === "Returned") return order.stage.reason
    if (!Order.isWaiting(order) && order.stage._tag !== "Offered") return null
    const reason = yield* Orders.whyOrphaned(order)
    yield* reason === undefined ? Effect.sleep(Time.SECOND) : Orders.abandon(order, reason)
  }
})

/** No classic hook runs after Esc, but Claude Code's own file shows it. */
const isStoppedOnClassic = Effect.fnUntraced(function* (session: string) {
  const beacon = yield* beaconOf(session)
  const host = beacon?.driver === "classic" ? yield* SessionFiles.read(beacon) : undefined
  return host?.status === "idle" && (yield* Clock.currentTimeMillis) - SessionFile.since(host) > STOPPED_MS
})

export const awaitReply = Effect.fnUntraced(function* (session: string, id: string): Sent<string> {
  for (;;) {
    const order = yield* current({ session, id })
    if (order.stage._tag === "Done") return order.stage.reply
    if (order.stage._tag === "Unanswered") return yield* fail(order.stage.reason)
    const reason = (yield* isStoppedOnClassic(session)) ? Reasons.INTERRUPTED : yield* Orders.whyOrphaned(order)
    yield* reason === undefined ? Effect.sleep(REPLY_POLL_MS) : Orders.abandon(order, reason)
  }
})
