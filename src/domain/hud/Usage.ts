/** What the host's `session.usage` means. */
import type { Usage } from "../../bridge/protocol.d.ts"
import * as Time from "../text/Time.ts"
import type { Figures } from "./Facts.ts"
import * as Window from "./Window.ts"

/** Needs the breakdown. With compaction switched off, the window is all that the model holds. */
export const window = ({ context: { window: capacity, breakdown } }: Usage): number =>
  breakdown?.autoCompactThreshold === undefined ? capacity : breakdown.autoCompactThreshold + Window.RESERVE

export const figures = ({ startedAt, promptCache, rateLimits }: Usage, now: number): Figures => ({
  durationMs: now - startedAt,
  isCacheWarm: promptCache?.expiresAt === undefined ? undefined : promptCache.isWarm,
  limits: rateLimits.map(({ kind, percentUsed, resetsAt = "" }) => ({
    kind,
    percent: percentUsed,
    resetsAt: Time.fromIso(resetsAt),
  })),
})
