/** What became of an answer. Only `Delivered` means that the session got anything. */
import * as Match from "effect/Match"
import * as UserQuestion from "../claude/UserQuestion.ts"
import * as Request from "../sessions/Request.ts"
import type { Answer } from "./Answer.ts"

const REFUSALS = {
  "needs-a-person": "This is watchdeck's own question. A person answers it, in the deck or in the session.",
  "needs-choices": "This is a question. Pick an option for each of its parts, in the deck or in the session.",
  "not-a-question": "This request has no options to pick. Approve or deny it.",
  "too-large": "This request is too large to show, so it can be approved only in its session.",
  obscured: "The mask over a secret in this command may hide code, so it can be approved only in its session.",
  "no-pane": "Only the session's own dialog can take this answer, and it is in no tmux pane that can be reached.",
  "unsure-dialog": "Keys could reach another dialog than this one. Answer it in the session.",
  "too-late": "The second confirmation came too late. Start again.",
  "facts-changed": "What this call would do has changed since it was asked. Deny it, and have the session ask again.",
  "no-response": "The session did not take the answer. Try again, or answer it in the session.",
} as const
export type Refusal = keyof typeof REFUSALS

export type Outcome =
  /** Among queued dialogs, one that the session has answered by itself can still seem to wait. */
  | { readonly _tag: "Delivered"; readonly channel: Request.Request["channel"]; readonly isQueued: boolean }
  /** The first of two yeses. Show the lines; the same answer again before `until` confirms. */
  | { readonly _tag: "AskAgain"; readonly lines: ReadonlyArray<string>; readonly until: number }
  /** The session now waits on another request. */
  | { readonly _tag: "Changed" }
  | { readonly _tag: "Gone" }
  | { readonly _tag: "Refused"; readonly why: Refusal }
  | { readonly _tag: "Failed"; readonly cause: string }

export const refused = (why: Refusal): Outcome => ({ _tag: "Refused", why })

/** Why this answer does not suit this request, if it does not. A denial suits all. */
export const misfit = (request: Request.Request, answer: Answer): Refusal | undefined => {
  if (answer._tag === "Deny") return undefined
  if (request.fidelity === "omitted") return "too-large"
  if (request.fidelity === "obscured") return "obscured"
  if (Request.kind(request) !== "question") return answer._tag === "Choose" ? "not-a-question" : undefined
  return answer._tag === "Choose" && UserQuestion.answers(request.input, answer.choices) ? undefined : "needs-choices"
}

/** Follows the word that says what was done, such as "denied". */
export const proviso = (isQueued: boolean): string => (isQueued ? " (unless the session answered first)" : "")

export const describe = (outcome: Outcome): string =>
  Match.valueTags(outcome, {
    Delivered: ({ channel }) => (channel === "hook" ? "Answered." : "Answered with a key, which carries no reason."),
    AskAgain: () => "Others will see this. Confirm it a second time.",
    Changed: () => "That request is over and the session now waits on another. Nothing was sent.",
    Gone: () => "That request no longer waits. Nothing was sent.",
    Refused: ({ why }) => REFUSALS[why],
    Failed: ({ cause }) => `The answer could not be stored: ${cause}.`,
  })
