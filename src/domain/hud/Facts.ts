/** Everything that the status line can show. What is not known is left out, and so is its segment. */
import type { Profile } from "../gate/Profile.ts"
import type { Notice } from "../session/Notice.ts"
import type { Assessment } from "./Gauge.ts"
import type { Machine } from "./Machine.ts"
import type { Repository } from "./Repository.ts"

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
  /** The command of watchdeck's that tells it in full. */
  readonly command: "config" | "theme" | "doctor"
}

export interface Facts extends Figures {
  readonly now: number
  readonly machine?: Machine | undefined
  /** With the home folder as `~`. */
  readonly folder: string
  readonly repository?: Repository | undefined
  readonly model?: string | undefined
  readonly context?: Assessment | undefined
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
