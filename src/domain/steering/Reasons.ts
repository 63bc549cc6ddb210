/** Why an order is not carried out, in sentences for the deck and the command line. */
import type { TurnEnded } from "../../bridge/protocol.d.ts"
import type { Row } from "../sessions/SessionList.ts"
import * as Order from "./Order.ts"

export const GONE = "The session has ended."
export const LOST = "The session was lost. `watchdeck resume` reopens it."
export const LEFT = "The conversation was cleared, or another was resumed in its place."
export const DIED = "The session's process has ended."
export const OLDER = "The session runs an older version of watchdeck. Restart it, or type in the session itself."
export const SILENT = "The session did not respond in time. `watchdeck doctor` shows whether its engine runs."
export const DRAFT = "Something is typed in the session's prompt box. Send or delete it there first."
export const ASKS = "The session has not ended yet. It may be asking in its terminal what to do with background work."
export const WORKING = "The session is working. Wait for its turn to end, or interrupt it."
export const NO_TURN =
  "The session is busy with something that cannot be stopped from outside, such as a background agent or a menu."
export const MAY_HAVE_ARRIVED = "It may have arrived all the same: `watchdeck show` tells."
export const RELOADED = "The mod was reloaded meanwhile."
export const INTERRUPTED = "The turn was interrupted."
export const TURN_FAILED = "The turn before it failed."
export const TOO_MANY = "Classic hooks cannot pass on more prompts in a row."
/** Of more than 10,000 characters from a hook, the model gets only a preview. Other features add some too. */
export const CLASSIC_LENGTH = 8000
export const CLASSIC_IDLE =
  "The session runs on classic hooks, which can pass on a prompt only while it works. Type it in the session itself."
const CLASSIC = "The session runs on classic hooks, which cannot do this. Go there with `watchdeck jump`."

export const ofEnd = (reason: string): string => (reason === "clear" || reason === "resume" ? LEFT : GONE)

export const ofHost = (reason: string): string =>
  /session was stopped|removed from the queue/.test(reason)
    ? "The session was stopped with Esc. Claude Code then takes nothing from outside until something is typed in it."
    : `Claude Code refused: ${reason}`

export const isBusy = ({ status }: Pick<Row, "status">): boolean =>
  status === "working" || status === "waiting-permission" || status === "waiting-answer"

/** Why this session cannot take such an order, as far as its row shows. */
export const against = (row: Row, { kind, text }: Pick<Order.Order, "kind" | "text">): string | undefined => {
  if (row.status === "lost") return LOST
  if (row.driver === "unguarded") return "The session runs without watchdeck, so it takes input only in its terminal."
  if (!row.attended) return "The session is a headless run, such as `claude -p`, and takes no input."
  if (row.driver === "mod") return undefined
  if (!Order.isPrompt({ kind })) return CLASSIC
  if (text.length > CLASSIC_LENGTH)
    return `The session runs on classic hooks, which pass on at most ${CLASSIC_LENGTH} characters.`
  return isBusy(row) ? undefined : CLASSIC_IDLE
}

/** The last stage of a prompt whose turn has ended. */
export const ofTurn = (ended: TurnEnded, joins: boolean, mask: (text: string) => string): Order.Stage => {
  const unanswered = (reason: string): Order.Stage => ({ _tag: "Unanswered", joins, reason })
  if (ended.outcome === "interrupted") return unanswered(INTERRUPTED)
  if (ended.outcome === "failed") return unanswered(`The turn failed: ${mask(ended.failure || "no reason was given")}`)
  return ended.reply
    ? { _tag: "Done", joins, reply: mask(ended.reply) }
    : unanswered("The turn ended without a reply, as it does when a call is declined.")
}
