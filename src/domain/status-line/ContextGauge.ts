/** The one context number: how full the window is, how fast it fills, and which warnings are due. */
import * as Schema from "effect/Schema"
import type { SessionEvent } from "../claude/Protocol.ts"
import type { Ending } from "../claude/TranscriptUsage.ts"
import * as Beacon from "../sessions/Beacon.ts"
import * as SessionDocument from "../sessions/SessionDocument.ts"
import * as ContextWindow from "./ContextWindow.ts"

export type Level = typeof Beacon.Level.Type

export const ContextGauge = Schema.Struct({
  /** The context at the end of each recent turn. The last one is the context now; none means unknown. */
  turns: Schema.Array(Schema.Number),
  /** Which turn the next reading belongs to. After a compaction it stays `first`, even if a prompt is sent. */
  next: Schema.Literals(["same", "new", "first"]),
  /** The host's window, or 0 while it has given none. */
  window: Schema.Number,
  /** The window was measured, and an estimate must not replace it. */
  isMeasured: Schema.Boolean,
  /** The highest level that the owner has been warned of. */
  warned: Beacon.Level,
  isModelTold: Schema.Boolean,
})
export type ContextGauge = typeof ContextGauge.Type

export const document: SessionDocument.SessionDocument<ContextGauge> = SessionDocument.make("gauge", ContextGauge)

export const empty: ContextGauge = {
  turns: [],
  next: "same",
  window: 0,
  isMeasured: false,
  warned: "calm",
  isModelTold: false,
}

export interface Limits {
  /** The user's own window, or 0. */
  readonly window: number
  readonly soft: number
  readonly hard: number
}

export interface Assessment {
  readonly use: Beacon.ContextUse
  /** The growth in tokens per turn. */
  readonly burn: number | undefined
  /** The number of turns until the host compacts. */
  readonly turnsLeft: number | undefined
}

const TURNS_KEPT = 6
const FAST_BURN = 5000
const POINTS_EARLIER = 10
/** The least distance from the soft threshold to a lowered hard one, and from there to the host's compaction. */
const POINTS_APART = 3

/** When it is worth looking at the transcript again. */
export const mayHaveGrown = (event: SessionEvent): boolean =>
  event._tag === "ToolEnded"
    ? event.call.agent === undefined
    : event._tag === "Started" || event._tag === "Prompted" || event._tag === "TurnEnded"

export const openTurn = (gauge: ContextGauge): ContextGauge =>
  gauge.next === "same" ? { ...gauge, next: "new" } : gauge

export const forgetTokens = (gauge: ContextGauge): ContextGauge => ({ ...gauge, turns: [] })

/** Ignores 0 tokens, which is what the host reports when it has no figure. */
export const withTokens = (gauge: ContextGauge, tokens: number): ContextGauge => {
  if (tokens <= 0 || tokens === gauge.turns.at(-1)) return gauge
  const earlier = { same: gauge.turns.slice(0, -1), new: gauge.turns, first: [] }[gauge.next]
  const hasShrunk = tokens < (earlier.at(-1) ?? 0)
  return { ...gauge, next: "same", turns: hasShrunk ? [tokens] : [...earlier, tokens].slice(-TURNS_KEPT) }
}

export const withWindow = (gauge: ContextGauge, window: number | undefined): ContextGauge =>
  window === undefined ? gauge : { ...gauge, window, isMeasured: true }

export const withEstimate = (gauge: ContextGauge, window: number): ContextGauge =>
  gauge.isMeasured ? gauge : { ...gauge, window }

const burnOf = ({ turns }: ContextGauge): number | undefined => {
  const growth = (turns.at(-1) ?? 0) - (turns[0] ?? 0)
  return growth > 0 ? Math.round(growth / (turns.length - 1)) : undefined
}

const measure = (gauge: ContextGauge, limits: Limits, tokens: number, isFast: boolean) => {
  const window = limits.window || gauge.window || ContextWindow.ASSUMED
  const hostWindow = gauge.window || (limits.window ? Infinity : window)
  // If the context is already larger than the window, the next compaction cannot be predicted.
  const compactsAt = tokens > hostWindow ? Infinity : Math.max(hostWindow - ContextWindow.RESERVE, hostWindow / 2)
  const earlier = isFast ? POINTS_EARLIER : 0
  const hard = Math.min(limits.hard - earlier, Math.floor((compactsAt / window) * 100) - POINTS_APART)
  const soft = limits.soft - earlier < hard ? limits.soft - earlier : hard - POINTS_APART
  const percent = ContextWindow.percent(tokens, window)
  const softOrCalm = percent >= Math.max(1, soft) ? "soft" : "calm"
  const level: Level = percent >= Math.max(1, hard) ? "hard" : softOrCalm
  return { use: { tokens, window, percent, level, isDoubtful: tokens > window }, end: Math.min(window, compactsAt) }
}

export const assess = (gauge: ContextGauge, limits: Limits): Assessment | undefined => {
  const tokens = gauge.turns.at(-1)
  if (tokens === undefined) return undefined
  const burn = burnOf(gauge)
  const { use, end } = measure(gauge, limits, tokens, (burn ?? 0) > FAST_BURN)
  const turnsLeft = burn && !use.isDoubtful ? Math.max(0, Math.floor((end - tokens) / burn)) : undefined
  return { use, burn, turnsLeft }
}

export const isAbove = (level: Level, other: Level): boolean =>
  Beacon.Level.literals.indexOf(level) > Beacon.Level.literals.indexOf(other)

/** Allows a warning again once the context is below the lowered threshold, so that slower growth cannot repeat it. */
export const rearm = (gauge: ContextGauge, limits: Limits): ContextGauge => {
  const tokens = gauge.turns.at(-1)
  if (tokens === undefined) return gauge
  const { level } = measure(gauge, limits, tokens, true).use
  return isAbove(gauge.warned, level) ? { ...gauge, warned: level, isModelTold: false } : gauge
}

/** The size after a compaction does not count as a turn, because the next reply adds the system prompt and tools. */
export const withEnding = (gauge: ContextGauge, ending: Ending | undefined): ContextGauge => {
  if (ending === undefined) return gauge
  if (ending._tag === "Reply") return withTokens(gauge, ending.tokens)
  return { ...withTokens(forgetTokens(gauge), ending.tokens), next: "first" }
}
