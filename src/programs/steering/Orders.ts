/** The stored orders. Sender and session change one only under the session's lock, so only one of them decides its fate. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Liveness from "../../domain/base/Liveness.ts"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import * as Mailbox from "../../domain/steering/Mailbox.ts"
import * as Order from "../../domain/steering/Order.ts"
import * as Reasons from "../../domain/steering/Reasons.ts"
import * as SteeringMessages from "../../domain/steering/SteeringMessages.ts"
import { Environment } from "../../services/Environment.ts"
import { type FileError, type Files, removeIfEmpty } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { Processes } from "../../services/Processes.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as Notices from "../sessions/Notices.ts"

const NOTICE_MS = 10 * Time.MINUTE
const ORDER_KEPT_MS = Time.DAY
const TEXT_KEPT_MS = 7 * Time.DAY

type Name = Pick<Order.Order, "session" | "id">
type Needs = Environment | Settings.Settings | State

export const read = (name: Name): Effect.Effect<Order.Order | undefined, never, State> =>
  State.use((state) => state.load(Mailbox.path(name), Order.Order))

/** Oldest first. */
export const open = Effect.fnUntraced(function* (
  session: string,
): Effect.fn.Return<ReadonlyArray<Order.Order>, FileError, State> {
  const entries = yield* State.use((state) => state.list(Mailbox.folder(session)))
  const ids = entries.flatMap(({ name }) => /^(\w+)\.json$/.exec(name)?.[1] ?? [])
  const orders = yield* Effect.forEach(ids, (id) => read({ session, id }))
  return orders
    .flatMap((order) => (order?.session === session && Order.isOpen(order) ? [order] : []))
    .toSorted(Order.byPosition)
})

const locked = <A, R>(session: string, work: Effect.Effect<A, FileError, R>): Effect.Effect<A, FileError, R | State> =>
  State.use((state) => state.locked(`${Mailbox.folder(session)}/orders`, Effect.uninterruptible(work)))

/** Stores the order behind the session's others, unless one with its id exists, and wakes the session. */
export const add = Effect.fnUntraced(function* (
  order: Omit<Order.Order, "position">,
): Effect.fn.Return<void, FileError, State> {
  const state = yield* State
  const store = Effect.gen(function* () {
    if ((yield* read(order)) !== undefined) return
    const last = (yield* open(order.session)).at(-1)
    yield* state.save(Mailbox.path(order), { ...order, position: (last?.position ?? 0) + 1 })
  })
  yield* locked(order.session, store)
  const signal = Mailbox.signalPath(order.session)
  yield* Effect.andThen(state.create(signal, ""), state.remove(signal)).pipe(Log.ignore("A session was not woken."))
})

/** Moves an order on, unless someone else has since it was read. Gives the order if it was moved. */
export const move = (
  order: Order.Order,
  stage: Order.Stage,
  first: Effect.Effect<void, FileError> = Effect.void,
): Effect.Effect<Order.Order | undefined, FileError, State> =>
  locked(
    order.session,
    Effect.gen(function* () {
      const stored = yield* read(order)
      if (stored === undefined || !Order.isUnmoved(order, stored)) return undefined
      yield* first
      const next = Order.advance(order, stage)
      yield* State.use((state) => state.save(Mailbox.path(order), next))
      return next
    }),
  )

export const masker: Effect.Effect<(text: string) => string, never, Settings.Settings> = Effect.map(
  Settings.language,
  (language) => (text) => Shield.mask(text, language),
)

/** Ends an order that cannot go on. Its sender may have left, so a prompt's text is kept, and every session says where. */
export const giveUp = Effect.fnUntraced(function* (
  order: Order.Order,
  reason: string,
): Effect.fn.Return<void, FileError, Needs> {
  const { stage } = order
  if (stage._tag === "Taken")
    return yield* Effect.asVoid(move(order, { _tag: "Unanswered", joins: stage.joins, reason }))
  if (!Order.isPrompt(order)) return yield* Effect.asVoid(move(order, { _tag: "Returned", reason }))
  const [state, mask] = [yield* State, yield* masker]
  const kept = Path.abbreviate(state.absolute(Mailbox.keptPath(order)), (yield* Environment).folders.home)
  const returned: Order.Stage = { _tag: "Returned", reason: `${mask(reason)} The prompt is kept in ${kept}` }
  if (!(yield* move(order, returned, state.write(Mailbox.keptPath(order), mask(order.text))))) return
  yield* Effect.logWarning(`A prompt was not delivered, and is kept in ${kept}.`, reason)
  const text = (yield* Settings.say(SteeringMessages.returned))(kept)
  const until = (yield* Clock.currentTimeMillis) + NOTICE_MS
  yield* Notices.broadcast("returned-prompt", { slot: "warning", text, until })
})

/** The same where nobody knows whether the bridge has passed the order on. */
export const abandon = (order: Order.Order, reason: string): Effect.Effect<void, FileError, Needs> =>
  giveUp(order, order.stage._tag === "Offered" ? `${reason} ${Reasons.MAY_HAVE_ARRIVED}` : reason)

/** Why the process that an order is for can no longer carry it out, if it cannot. */
export const whyOrphaned = Effect.fnUntraced(function* ({
  session,
  pid,
}: Order.Order): Effect.fn.Return<string | undefined, never, Processes | State> {
  const beacon = yield* State.use((state) => state.load(Beacon.document.path(session), Beacon.Beacon))
  if (beacon === undefined) return Reasons.GONE
  if (beacon.pid !== pid) return Reasons.DIED
  const processes = yield* Processes
  if (pid === null || !Liveness.isHere(yield* processes.machine, beacon.pidSpace)) return undefined
  const found = (yield* processes.probe([pid])).get(pid) ?? Liveness.unknown
  return Liveness.ofProcess(found, beacon.processStart)._tag === "Dead" ? Reasons.DIED : undefined
})

/** Returns the prompts of sessions that were killed, and removes old files. */
export const tidy: Effect.Effect<void, never, Needs | Files | Processes> = Effect.gen(function* () {
  const [state, now] = [yield* State, yield* Clock.currentTimeMillis]
  for (const { name: session } of (yield* state.list(Mailbox.FOLDER)).filter(({ kind }) => kind === "dir")) {
    const [folder, orders] = [Mailbox.folder(session), yield* open(session)]
    for (const order of orders) {
      const reason = yield* whyOrphaned(order)
      if (reason !== undefined) yield* abandon(order, reason)
    }
    if (orders.length > 0) continue
    const old = (yield* state.list(folder)).filter(
      ({ name, mtimeMs }) => now - mtimeMs > (name.endsWith(".txt") ? TEXT_KEPT_MS : ORDER_KEPT_MS),
    )
    for (const { name } of old) yield* state.remove(`${folder}/${name}`)
    if (old.length > 0) yield* removeIfEmpty(state.absolute(folder))
  }
}).pipe(Log.ignore("Old prompts could not be tidied."))
