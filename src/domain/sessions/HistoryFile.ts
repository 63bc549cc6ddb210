/** The history's files. Each holds one hour, so that a short span reads little and pruning rewrites nothing. */
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import type { Beacon } from "./Beacon.ts"
import type { Event } from "./History.ts"
import * as SessionName from "./SessionName.ts"

export const FOLDER = "history"

/** The summary of a `turn` that did not come to its end. */
export const INTERRUPTED = "The turn was interrupted."

export type Content = "events" | "costs"

export interface HistoryFile {
  /** Below the state folder. */
  readonly path: string
  readonly content: Content
  readonly endsAt: number
}

/** A line of an `events` file. */
export interface Entry extends Event {
  /** The request that it reports or answers. */
  readonly request?: string
  /** The answer was concluded from what the session did next. */
  readonly isInferred?: boolean
}

export const path = (content: Content, time: number): string =>
  `${FOLDER}/${Time.toIso(time).slice(0, 13)}.${content}.jsonl`

/** Nothing for a file that is not part of the history. */
export const named = (name: string): HistoryFile | undefined => {
  const [, hour, content] = /^([\d-]{10}T\d\d)\.(events|costs)\.jsonl$/.exec(name) ?? []
  const start = Time.fromIso(`${hour}:00:00Z`)
  if (start === undefined || (content !== "events" && content !== "costs")) return undefined
  return { path: `${FOLDER}/${name}`, content, endsAt: start + Time.HOUR }
}

/** The name under which a session's events and costs are filed. */
export const project = ({ workingCopy, cwd }: Pick<Beacon, "workingCopy" | "cwd">): string =>
  Text.plain(Path.name(SessionName.projectFolder(workingCopy ?? cwd))) || "/"
