/** Something that the owner asks of a session from outside, and how far it has come. */
import * as Schema from "effect/Schema"
import { SessionId } from "../claude/Identity.ts"
import type { Delivery } from "./Prompt.ts"

export const Order = Schema.suspend(() =>
  Schema.Struct({
    id: Schema.String.check(Schema.isPattern(/^\w+$/)),
    session: SessionId,
    /** The Claude Code process that it is for. One that resumes the session later does not carry it out. */
    pid: Schema.NullOr(Schema.Int),
    /** Its place among the session's orders. */
    position: Schema.Int,
    /** `now` is a prompt that enters the running turn. */
    kind: Schema.Literals(["prompt", "now", "interrupt", "handoff", "end"]),
    /** Not masked, since the model must read it as it was typed. It is emptied once the order no longer waits. */
    text: Schema.String,
    stage: Schema.Union([
      Schema.TaggedStruct("Sent", {}),
      Schema.TaggedStruct("Queued", {}),
      /** The bridge may have it. Only that `load` of the bridge knows whether it has entered. */
      Schema.TaggedStruct("Offered", { load: Schema.String, joins: Schema.Boolean }),
      Schema.TaggedStruct("Taken", { joins: Schema.Boolean }),
      /** The reply is masked. */
      Schema.TaggedStruct("Done", { joins: Schema.Boolean, reply: Schema.String }),
      /** The session took the prompt, but its turn gave no reply. */
      Schema.TaggedStruct("Unanswered", { joins: Schema.Boolean, reason: Schema.String }),
      Schema.TaggedStruct("Returned", { reason: Schema.String }),
    ]),
  }),
)
export type Order = typeof Order.Type
export type Stage = Order["stage"]

export const isPrompt = ({ kind }: Pick<Order, "kind">): boolean => kind === "prompt" || kind === "now"

/** The host has certainly not seen it. */
export const isWaiting = ({ stage }: Order): boolean => stage._tag === "Sent" || stage._tag === "Queued"

const isUnderWay = ({ stage }: Order): boolean => stage._tag === "Offered" || stage._tag === "Taken"

export const isOpen = (order: Order): boolean => isWaiting(order) || isUnderWay(order)

/** Whether nobody has acted on an order between two readings of it. */
export const isUnmoved = (before: Order, now: Order): boolean =>
  before.stage._tag === now.stage._tag || (isWaiting(before) && isWaiting(now))

export const advance = (order: Order, stage: Stage): Order => {
  const next = { ...order, stage }
  return isWaiting(next) || stage._tag === "Offered" ? next : { ...next, text: "" }
}

export const byPosition = (one: Order, other: Order): number => one.position - other.position

/** The first of these whose texts together have at most this length. */
export const fitting = (orders: ReadonlyArray<Order>, length: number): ReadonlyArray<Order> =>
  orders.filter((_, index) => orders.slice(0, index + 1).reduce((sum, { text }) => sum + text.length, 0) <= length)

/** What the sender is told, or nothing while that is not known. */
export const delivery = ({ stage }: Order): Delivery | undefined => {
  if (stage._tag === "Sent" || stage._tag === "Returned") return undefined
  if (stage._tag === "Queued") return "queued"
  if (stage.joins) return "entered"
  return stage._tag === "Offered" ? undefined : "started"
}

/** The prompts to offer the session now. Each that begins a turn goes alone, so that they keep their order. */
export const next = (
  orders: ReadonlyArray<Order>,
  turn: { readonly isRunning: boolean; readonly isFree: boolean },
): ReadonlyArray<Order> => {
  const waiting = orders.filter((order) => isPrompt(order) && isWaiting(order))
  if (turn.isRunning) return waiting.filter(({ kind }) => kind === "now")
  return turn.isFree && !orders.some(({ stage }) => stage._tag === "Offered") ? waiting.slice(0, 1) : []
}
