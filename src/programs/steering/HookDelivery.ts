/** Prompts on classic hooks. A hook can add one after a tool call or at a turn's end, but cannot begin a turn. */
import * as Effect from "effect/Effect"
import type { SessionEvent } from "../../domain/claude/Protocol.ts"
import * as Order from "../../domain/steering/Order.ts"
import * as Reasons from "../../domain/steering/Reasons.ts"
import * as SteeringMessages from "../../domain/steering/SteeringMessages.ts"
import type { InSession } from "../../services/Core.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import * as Orders from "./Orders.ts"
import * as SteeringEvents from "./SteeringEvents.ts"

/** Of more than 10,000 characters of added context, the model gets only a preview. Other features add some too. */
const CONTEXT_LENGTH = 8000

const ownOrders = Effect.gen(function* () {
  const [orders, pid] = [yield* Orders.open((yield* Session.identity).id), yield* SteeringEvents.ownPid]
  for (const order of orders) if (order.pid !== pid) yield* Orders.abandon(order, Reasons.DIED)
  return orders.filter((order) => order.pid === pid && Order.isPrompt(order))
})

/** Gives the text of those that no parallel hook has taken first. */
const take = Effect.fnUntraced(function* (orders: ReadonlyArray<Order.Order>, joins: boolean) {
  const taken = yield* Effect.filter(orders, (order) =>
    Orders.move(order, { _tag: "Taken", joins }).pipe(
      Effect.map((moved) => moved !== undefined),
      Log.orElse("A prompt stays queued.", false),
    ),
  )
  return taken.length === 0 ? undefined : taken.map(({ text }) => text).join("\n\n")
})

const afterCall = Effect.gen(function* () {
  const urgent = (yield* ownOrders).filter((order) => order.kind === "now" && Order.isWaiting(order))
  const lengthUpTo = (index: number) => urgent.slice(0, index + 1).reduce((sum, { text }) => sum + text.length, 0)
  const fitting = urgent.filter((_, index) => lengthUpTo(index) <= CONTEXT_LENGTH)
  const text = yield* take(fitting, true)
  if (text === undefined) return
  yield* (yield* SessionUi).tell((yield* Settings.say(SteeringMessages.fromOwner))(text))
})

const afterTurn = Effect.fnUntraced(function* (ended: Extract<SessionEvent, { _tag: "TurnEnded" }>) {
  const orders = yield* ownOrders
  for (const order of orders)
    if (order.stage._tag === "Taken")
      yield* Orders.move(order, Reasons.ofTurn(ended, order.stage.joins, yield* Orders.masker))
  const waiting = orders.filter(Order.isWaiting)
  if (ended.outcome === "answered") return yield* take(waiting, false)
  for (const order of waiting) yield* Orders.giveUp(order, Reasons.TURN_FAILED)
  return undefined
})

/** Gives the prompt with which the Stop hook has the model go on, and the text that says so to the model. */
export const deliver: (
  event: SessionEvent | undefined,
) => Effect.Effect<{ readonly text: string; readonly framed: string } | undefined, never, InSession> =
  Effect.fnUntraced(
    function* (event) {
      if (event?._tag === "ToolEnded" && event.call.agent === undefined) yield* afterCall
      const text = event?._tag === "TurnEnded" ? yield* afterTurn(event) : undefined
      return text === undefined ? undefined : { text, framed: (yield* Settings.say(SteeringMessages.fromOwner))(text) }
    },
    Log.orElse("The prompts from outside could not be read.", undefined),
  )
