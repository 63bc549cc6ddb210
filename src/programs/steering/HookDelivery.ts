/** Prompts on classic hooks. A hook can add one after a tool call or at a turn's end, but cannot begin a turn. */
import * as Effect from "effect/Effect"
import type { SessionEvent, TurnEnded } from "../../bridge/protocol.d.ts"
import * as Mailbox from "../../domain/steering/Mailbox.ts"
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

/** Claude Code lets Stop hooks prolong a turn eight times in a row, and then drops what they say. */
const MAX_IN_A_ROW = 7

const ownOrders = Effect.gen(function* () {
  const [orders, pid] = [yield* Orders.open((yield* Session.identity).id), yield* SteeringEvents.ownPid]
  for (const order of orders) if (order.pid !== pid) yield* Orders.abandon(order, Reasons.DIED)
  return orders.filter((order) => order.pid === pid && Order.isPrompt(order))
})

/** Tells the model the prompts that fit and that no parallel hook has taken first, and gives their text. */
const pass = Effect.fnUntraced(function* (orders: ReadonlyArray<Order.Order>, joins: boolean) {
  const taken = yield* Effect.filter(Order.fitting(orders, Reasons.CLASSIC_LENGTH), (order) =>
    Orders.move(order, { _tag: "Taken", joins }).pipe(
      Effect.map((moved) => moved !== undefined),
      Log.orElse("A prompt stays queued.", false),
    ),
  )
  if (taken.length === 0) return undefined
  const text = taken.map((order) => order.text).join("\n\n")
  yield* (yield* SessionUi).tell((yield* Settings.say(SteeringMessages.fromOwner))(text))
  return text
})

const afterCall = Effect.gen(function* () {
  const urgent = (yield* ownOrders).filter((order) => order.kind === "now" && Order.isWaiting(order))
  const text = yield* pass(urgent, true)
  if (text !== undefined) yield* SteeringEvents.noteJoined(text)
})

const afterTurn = Effect.fnUntraced(function* (ended: TurnEnded) {
  const orders = yield* ownOrders
  if (orders.length === 0) return undefined
  for (const order of orders)
    if (order.stage._tag === "Taken")
      yield* Orders.move(order, Reasons.ofTurn(ended, order.stage.joins, yield* Orders.masker))
  const waiting = orders.filter(Order.isWaiting)
  const inARow = yield* Session.modify(Mailbox.listener, (before) => {
    const count = waiting.length === 0 ? 0 : (before?.inARow ?? 0) + 1
    return [count, before && { ...before, inARow: count > MAX_IN_A_ROW ? 0 : count }]
  })
  if (ended.outcome === "answered" && inARow <= MAX_IN_A_ROW) return yield* pass(waiting, false)
  const reason = ended.outcome === "answered" ? Reasons.TOO_MANY : Reasons.TURN_FAILED
  for (const order of waiting) yield* Orders.giveUp(order, reason)
  return undefined
})

/** Gives the prompt with which the model goes on after the end of its turn, if there is one. */
export const deliver: (event: SessionEvent | undefined) => Effect.Effect<string | undefined, never, InSession> =
  Effect.fnUntraced(
    function* (event) {
      if (event?._tag === "Started") yield* Orders.tidy
      if (event?._tag === "ToolEnded" && event.call.agent === undefined) yield* afterCall
      return event?._tag === "TurnEnded" ? yield* afterTurn(event) : undefined
    },
    Log.orElse("The prompts from outside could not be read.", undefined),
  )
