/** Everything that the status line can show. What is not known is left out, and so is its segment. */
import * as Time from "../base/Time.ts"
import type { Profile } from "../gate/Profile.ts"
import type { Notice } from "../sessions/Notice.ts"
import type { Computer } from "./Computer.ts"
import * as ContextGauge from "./ContextGauge.ts"
import type { GitStatus } from "./GitStatus.ts"

export interface RateLimit {
  /** `five_hour`, `seven_day`, or whatever else the host calls it. */
  readonly kind: string
  readonly percent: number
  readonly resetsAt: number | undefined
}

/** What only the host knows, and tells the mod and the status line command each in its own way. */
export interface Figures {
  readonly durationMs?: number | undefined
  readonly changes?: { readonly added: number; readonly removed: number } | undefined
  readonly isCacheWarm?: boolean | undefined
  readonly limits?: ReadonlyArray<RateLimit> | undefined
}

export interface Peers {
  readonly count: number
  /** The names of those that wait for the owner, the longest wait first. */
  readonly waiting: ReadonlyArray<string>
}

export interface Problem {
  /** What is wrong, and in a last sentence what follows from it or what is allowed. */
  readonly text: string
  /** The watchdeck command that shows the full problem. */
  readonly command: "config" | "theme" | "doctor"
}

export interface StatusFacts extends Figures {
  readonly now: number
  readonly machine?: Computer | undefined
  /** With the home folder as `~`. */
  readonly folder: string
  readonly repository?: GitStatus | undefined
  readonly model?: string | undefined
  readonly context?: ContextGauge.Assessment | undefined
  readonly costUsd?: number | undefined
  readonly tool?: string | undefined
  readonly subagents: number
  /** Whether each is done. */
  readonly todos: ReadonlyArray<boolean>
  readonly profile: Profile
  readonly peers: Peers
  readonly notices: ReadonlyMap<string, Notice>
  /** One for each broken file, and for a state folder that cannot be written. */
  readonly problems: ReadonlyArray<Problem>
}

/** A made-up session for previews and the gallery. `percent` of a window of 400,000 tokens is in use. */
export const sample = (percent = 58): StatusFacts => ({
  now: 0,
  machine: { host: "atlas", id: "debian", system: "Debian" },
  folder: "~/code/shop",
  repository: { head: "feat/cart", changed: 3, ahead: 2, behind: 0, isWorktree: false, operation: undefined },
  model: "Opus 5.6",
  context: ContextGauge.assess(
    { ...ContextGauge.empty, window: 400_000, turns: [percent * 4000 - 4200, percent * 4000] },
    { window: 0, soft: 65, hard: 78 },
  ),
  costUsd: 4.17,
  durationMs: 72 * Time.MINUTE,
  changes: { added: 248, removed: 31 },
  isCacheWarm: true,
  limits: [
    { kind: "five_hour", percent: 34, resetsAt: 130 * Time.MINUTE },
    { kind: "seven_day", percent: 61, resetsAt: 76 * Time.HOUR },
  ],
  tool: "Bash",
  subagents: 2,
  todos: [true, true, true, false, false],
  profile: "balanced",
  peers: { count: 3, waiting: ["api"] },
  notices: new Map(),
  problems: [],
})
