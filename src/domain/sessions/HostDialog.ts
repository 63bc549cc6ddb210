/** Detects that a request's dialog has closed. No hook reports that, but Claude Code's session file shows it. */
import * as Time from "../base/Time.ts"
import * as SessionFile from "../claude/SessionFile.ts"
import type { Request } from "./Request.ts"

/** A subagent's dialog is hidden while a hook waits, so the hook waits only long enough for a deck's rules. */
export const SUBAGENT_HOLD_MS = 1500

/** Claude Code writes its file a little late, so one dialog's end can be dated after the next one's start. */
const SETTLE_MS = 1000

type Host = SessionFile.SessionFile | undefined

/** Whether the session has moved on. This is briefly true between two dialogs, so delete nothing because of it. */
export const seemsOver = ({ agent, channel, askedAt, isAbovePrompt }: Request, host: Host): boolean =>
  host !== undefined &&
  !isAbovePrompt &&
  (agent === null || channel === "keys") &&
  host.status !== "waiting" &&
  SessionFile.since(host) > askedAt

export const isOver = (request: Request, host: Host, now: number): boolean =>
  seemsOver(request, host) && now - request.askedAt > SETTLE_MS + (request.agent === null ? 0 : SUBAGENT_HOLD_MS)

/** What a waiting hook has seen of its dialog. */
export type DialogState =
  | { readonly _tag: "NotYet" }
  | { readonly _tag: "Open"; readonly since: number; readonly waitingFor: unknown }
  | { readonly _tag: "Closed" }

/** A wait with a new start time belongs to another dialog, even if the gap between the two was never seen. */
export const next = (before: DialogState, request: Request, host: Host, now: number): DialogState => {
  if (host === undefined || before._tag === "Closed" || request.agent !== null || request.isAbovePrompt) return before
  if (host.status !== "waiting")
    return before._tag === "Open" || isOver(request, host, now) ? { _tag: "Closed" } : before
  const open = { _tag: "Open", since: SessionFile.since(host), waitingFor: host.waitingFor } as const
  // With several dialogs queued, the start time also changes when one of another kind comes to the front.
  const isAnother = before._tag === "Open" && before.since !== open.since && before.waitingFor === open.waitingFor
  return isAnother ? { _tag: "Closed" } : open
}

/** When to check again if no file changes: soon while `isOver` depends on the time, and later only as a safeguard. */
export const nextCheckMs = (waitedMs: number): number => (waitedMs < 3 * Time.SECOND ? 250 : 10 * Time.SECOND)
