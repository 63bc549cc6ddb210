/** The size at which Claude Code compacts. It tells a mod that size; for a command it has to be worked out. */
import type { Usage } from "../../bridge/protocol.d.ts"
import type { Variables } from "../base/System.ts"
import * as Time from "../base/Time.ts"
import type { Figures } from "./StatusFacts.ts"

/** Compaction starts this many tokens short of the window. */
export const RESERVE = 33_000
/** The window to assume when the host has reported none. */
export const ASSUMED = 200_000
/** By default the host compacts here even if the model holds more. */
const USUAL = 400_000

/** The likeliest window for a model that holds `capacity` tokens. */
export const expected = (capacity: number, variables: Variables): number => {
  const chosen = Number(variables.CLAUDE_CODE_AUTO_COMPACT_WINDOW)
  return Math.min(capacity, Number.isInteger(chosen) && chosen > 0 ? chosen : USUAL)
}

export const percent = (tokens: number, window: number): number => Math.min(100, Math.round((tokens / window) * 100))

/** The window that fits `tokens` and the host's percentage: the first such candidate, or else the roundest size. */
export const infer = (tokens: number, reported: number, candidates: ReadonlyArray<number>): number | undefined => {
  const whole = Math.min(100, Math.round(reported))
  const exact = (tokens * 100) / Math.max(reported, 0.25)
  const rounded = [100_000, 10_000, 1000, 1].map((step) => Math.round(exact / step) * step)
  return [...candidates, ...rounded].find((window) => window > 0 && percent(tokens, window) === whole)
}

/** From the host's `session.usage` with its breakdown. Without compaction, the window is all that the model holds. */
export const fromUsage = ({ context: { window: capacity, breakdown } }: Usage): number =>
  breakdown?.autoCompactThreshold === undefined ? capacity : breakdown.autoCompactThreshold + RESERVE

export const figures = ({ startedAt, promptCache, rateLimits }: Usage, now: number): Figures => ({
  durationMs: now - startedAt,
  isCacheWarm: promptCache?.expiresAt === undefined ? undefined : promptCache.isWarm,
  limits: rateLimits.map(({ kind, percentUsed, resetsAt = "" }) => ({
    kind,
    percent: percentUsed,
    resetsAt: Time.fromIso(resetsAt),
  })),
})
