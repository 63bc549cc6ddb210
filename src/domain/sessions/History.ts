/** What happened in the sessions, and what it cost. */
import * as Schema from "effect/Schema"
import { Instant } from "../base/Time.ts"

export const Kind = Schema.Literals([
  "started",
  "prompt",
  "turn",
  "failed",
  "request",
  "approved",
  "auto-approved",
  "denied",
  "answered",
  "ended",
  "lost",
])
export type Kind = typeof Kind.Type

export const Event = Schema.Struct({
  time: Instant,
  session: Schema.String,
  project: Schema.String,
  kind: Kind,
  /** One masked line. */
  summary: Schema.String,
})
export type Event = typeof Event.Type

export const Report = Schema.Struct({
  /** Oldest first. */
  events: Schema.Array(Event),
  costs: Schema.Array(Schema.Struct({ project: Schema.String, costUsd: Schema.Finite })),
})
export type Report = typeof Report.Type
