/** What the model is told when a brief is restored. */
import * as Time from "../text/Time.ts"
import type * as Brief from "./Brief.ts"
import * as Cut from "./Cut.ts"

export const OPENING = "watchdeck restored a handoff brief"

export interface Circumstances {
  readonly now: number
  readonly head: string | null
  readonly isAttended: boolean
  /** The path of an older brief of the same session that has all five parts. */
  readonly fuller: string | undefined
}

export const hasMoved = (brief: Brief.Brief, head: string | null): boolean =>
  brief.head !== null && head !== null && brief.head !== head

/** At most `limit` characters in all. */
export const context = (
  brief: Brief.Filed,
  { now, head, isAttended, fuller }: Circumstances,
  limit: number,
): string => {
  const preface = [
    `${OPENING}, written ${Time.span(now - brief.at)} ago by an earlier session. The user's requests come before it.`,
    `The whole text is in ${brief.path}`,
    !isAttended && "This is a scripted run: the brief is background, and not your task.",
    hasMoved(brief, head) &&
      `HEAD has moved since, from ${brief.head?.slice(0, 12)} to ${head?.slice(0, 12)}: check the git log before you rely on it.`,
    brief.content === "writing" && "Only its facts were ready: read that file again before you act on them.",
    brief.content !== "full" && fuller !== undefined && `An earlier brief with all five parts is in ${fuller}`,
  ]
    .filter((line) => line !== false)
    .join("\n")
  return `${preface}\n\n${Cut.to(Math.max(0, limit - preface.length - 2), brief.body)}`.slice(0, limit)
}
