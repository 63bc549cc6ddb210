/** When a request's dialog has closed. The host tells no hook that its owner answered, but its session file shows it. */
import * as Time from "../base/Time.ts"
import * as SessionFile from "../claude/SessionFile.ts"
import type { Request } from "./Request.ts"

/** A subagent's dialog stays hidden while a hook waits, so the hook gives an open deck's rules only this long. */
export const SUBAGENT_HOLD_MS = 1500

/** The host writes its file a moment after the fact, so one dialog's end can be dated after the next one's start. */
const SETTLE_MS = 1000

type Host = SessionFile.SessionFile | undefined

/** Whether the session has gone on since it asked. True for an instant between two dialogs, so destroy nothing on it. */
export const seemsOver = ({ agent, channel, askedAt, isAbovePrompt }: Request, host: Host): boolean =>
  host !== undefined &&
  !isAbovePrompt &&
  (agent === null || channel === "keys") &&
  host.status !== "waiting" &&
  SessionFile.since(host) > askedAt

export const isOver = (request: Request, host: Host, now: number): boolean =>
  seemsOver(request, host) && now - request.askedAt > SETTLE_MS + (request.agent === null ? 0 : SUBAGENT_HOLD_MS)

/** What a waiting hook has seen of its dialog. */
export type Sighting =
  | { readonly _tag: "NotYet" }
  | { readonly _tag: "Open"; readonly since: number; readonly waitingFor: unknown }
  | { readonly _tag: "Closed" }

export const notYet: Sighting = { _tag: "NotYet" }

/** A wait that began anew is another dialog's, even if the pause between the two was too short to see. */
export const look = (before: Sighting, request: Request, host: Host, now: number): Sighting => {
  if (host === undefined || before._tag === "Closed" || request.agent !== null || request.isAbovePrompt) return before
  if (host.status !== "waiting")
    return before._tag === "Open" || isOver(request, host, now) ? { _tag: "Closed" } : before
  const open = { _tag: "Open", since: SessionFile.since(host), waitingFor: host.waitingFor } as const
  // Among queued dialogs, the time also moves when one of another kind comes to the front.
  const isAnew = before._tag === "Open" && before.since !== open.since && before.waitingFor === open.waitingFor
  return isAnew ? { _tag: "Closed" } : open
}

/** Before this, the host's file may still tell of the dialog before. */
export const FIRST_LOOK_MS = 100
/** A burst of changes is looked at once. */
export const GATHER_MS = 25
/** How often files are looked at that cannot be watched. */
export const BLIND_LOOK_MS = 200

/** When to look again though no file has changed: soon while `isOver` depends on the time, then only as a safeguard. */
export const nextLookMs = (waitedMs: number): number => (waitedMs < 3 * Time.SECOND ? 250 : 10 * Time.SECOND)
