/**
 * Adds up what sessions cost. Claude Code's figure belongs to a conversation: it starts again at `/clear`, and a
 * resumed or forked one begins with an earlier figure. So only the amounts by which it rises are counted.
 */
import * as Schema from "effect/Schema"
import * as Time from "../base/Time.ts"
import * as SessionDocument from "./SessionDocument.ts"

const Meter = Schema.Struct({ pid: Schema.NullOr(Schema.Number), usd: Schema.Number })
/** The figure up to which one process's conversation is accounted for. */
export type Meter = typeof Meter.Type

export const meter: SessionDocument.SessionDocument<Meter> = SessionDocument.make("cost", Meter)

/** The rise since the last reading, and the next meter. A first reading is only the starting point. */
export const advance = (before: Meter | undefined, reading: Meter): readonly [number, Meter] => {
  if (before?.pid !== reading.pid) return [0, reading]
  return reading.usd > before.usd ? [reading.usd - before.usd, reading] : [0, before]
}

export const DAY_FILE = "cost-today.json"

/** It names its own bounds, so that processes in different time zones add to the same day. */
export const Day = Schema.Struct({ from: Schema.Number, until: Schema.Number, costUsd: Schema.Number })
export type Day = typeof Day.Type

/** The stored day while it lasts, and otherwise a new one. */
export const today = (stored: Day | undefined, now: number): Day =>
  stored !== undefined && stored.from <= now && now < stored.until
    ? stored
    : { from: Time.midnight(now), until: Time.midnight(now, 1), costUsd: 0 }
