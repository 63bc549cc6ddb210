/** The result of sending an answer. Only `Delivered` means that the session received it. */
import * as Match from "effect/Match"
import * as UserQuestion from "../claude/UserQuestion.ts"
import * as Request from "../sessions/Request.ts"
import * as Answer from "./Answer.ts"

const REFUSALS = {
  "needs-a-person": "This is watchdeck's own question. A person answers it, in the deck or in the session.",
  "needs-choices": "This is a question. Pick an option for each of its parts, in the deck or in the session.",
  "not-a-question": "This request has no options to pick. Approve or deny it.",
  "not-offered": "This request does not offer that answer. Give a plain one, or answer it in the session.",
  "too-long": "The answer is too long. Send the rest as a prompt.",
  "too-large": "This request is too large to show, so it can be approved only in its session.",
  obscured: "The mask over a secret in this command may hide code, so it can be approved only in its session.",
  "no-pane": "This request can be answered only in the session's own dialog, and its tmux pane cannot be reached.",
  "unsure-dialog": "A key might reach a different dialog. Answer it in the session.",
  "too-late": "The second confirmation came too late. Start again.",
  "facts-changed": "What this call would do has changed since it was asked. Deny it, and have the session ask again.",
  "no-response": "The session did not accept the answer. Try again, or answer it in the session.",
} as const
export type Refusal = keyof typeof REFUSALS

export type Outcome =
  /** `isQueued`: several dialogs were open, so this one may already have been answered in the session. */
  | { readonly _tag: "Delivered"; readonly channel: Request.Request["channel"]; readonly isQueued: boolean }
  /** The first of two confirmations. Show the lines. The same answer again before `until` confirms the call. */
  | { readonly _tag: "AskAgain"; readonly lines: ReadonlyArray<string>; readonly until: number }
  /** The session now waits on another request. */
  | { readonly _tag: "Changed" }
  | { readonly _tag: "Gone" }
  | { readonly _tag: "Refused"; readonly why: Refusal }
  | { readonly _tag: "Failed"; readonly cause: string }

export const refused = (why: Refusal): Outcome => ({ _tag: "Refused", why })

const FITS = { _tag: "Fits" } as const

const MAX_TEXT_LENGTH = 100_000

const isOffered = ({ offers, hold, channel }: Request.Request, answer: Answer.Answer): boolean => {
  if (offers === undefined || hold !== null || channel === "keys") return false
  if (answer._tag !== "Allow") return offers.takesText
  const hasMode = answer.mode === undefined || offers.modes.some(({ mode }) => mode === answer.mode)
  return hasMode && (!answer.remembers || offers.remember !== null)
}

/** Whether this answer can be given to this request. Any request can be denied. */
export const check = (request: Request.Request, answer: Answer.Answer): Outcome | typeof FITS => {
  if (answer._tag === "Deny") return FITS
  if (request.fidelity === "omitted") return refused("too-large")
  if (request.fidelity === "obscured") return refused("obscured")
  if (Answer.isRich(answer) && !isOffered(request, answer)) return refused("not-offered")
  if (answer._tag === "Choose" && (answer.texts ?? []).join("").length > MAX_TEXT_LENGTH) return refused("too-long")
  if (Request.kind(request) !== "question") return answer._tag === "Choose" ? refused("not-a-question") : FITS
  const isComplete = answer._tag === "Choose" && UserQuestion.answers(request.input, answer.choices, answer.texts)
  return isComplete ? FITS : refused("needs-choices")
}

/** A caveat to print after the verb, such as "denied". */
export const caveat = (isQueued: boolean): string => (isQueued ? " (unless the session answered first)" : "")

export const describe = (outcome: Outcome): string =>
  Match.valueTags(outcome, {
    Delivered: ({ channel }) => (channel === "hook" ? "Answered." : "Answered with a key, which carries no reason."),
    AskAgain: () => "This action takes effect outside this machine. Confirm it a second time.",
    Changed: () => "That request has ended, and the session now waits on another. Nothing was sent.",
    Gone: () => "That request no longer waits. Nothing was sent.",
    Refused: ({ why }) => REFUSALS[why],
    Failed: ({ cause }) => `The answer could not be stored: ${cause}.`,
  })
