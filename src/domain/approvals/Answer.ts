/** An answer to a session's request, from the deck or from a script. */
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { PermissionDecision as Decision } from "../../bridge/protocol.d.ts"
import type { Call } from "../claude/Protocol.ts"
import * as UserQuestion from "../claude/UserQuestion.ts"
import * as Request from "../sessions/Request.ts"
import * as Suggestions from "./Suggestions.ts"

export const Answer = Schema.Union([
  /** `remembers` and `mode` take up what the request `offers`. */
  Schema.TaggedStruct("Allow", {
    remembers: Schema.optionalKey(Schema.Boolean),
    mode: Schema.optionalKey(Schema.String),
  }),
  /** The model reads the reason, or a standard sentence if it is empty. */
  Schema.TaggedStruct("Deny", { reason: Schema.String }),
  Schema.TaggedStruct("Choose", {
    /** For each question, the positions of the options picked, counted from 0. */
    choices: Schema.Array(Schema.Array(Schema.Int)),
    /** For each question, the owner's own words, or an empty text. */
    texts: Schema.optionalKey(Schema.Array(Schema.String)),
  }),
])
export type Answer = typeof Answer.Type

export const allow: Answer = { _tag: "Allow" }
export const deny = (reason = ""): Answer => ({ _tag: "Deny", reason })
export const choose = (choices: UserQuestion.Choices): Answer => ({ _tag: "Choose", choices })

/** Whether it says more than a yes, a no or an option, which no key can carry. */
export const isRich = (answer: Answer): boolean =>
  answer._tag === "Allow"
    ? answer.remembers === true || answer.mode !== undefined
    : answer._tag === "Choose" && (answer.texts ?? []).some((text) => text.trim() !== "")

export const mapTexts = (answer: Answer, change: (text: string) => string): Answer => {
  if (answer._tag === "Deny") return deny(change(answer.reason))
  return answer._tag === "Choose" && answer.texts ? { ...answer, texts: answer.texts.map(change) } : answer
}

/** A stored answer. It names its request and the call's digest, so that it cannot answer another one. */
export const Envelope = Schema.Struct({ request: Schema.String, sha256: Schema.String, answer: Answer })
export type Envelope = typeof Envelope.Type

export const seal = ({ id, sha256 }: Request.Request, answer: Answer): Envelope => ({ request: id, sha256, answer })

export const unseal = ({ id, sha256 }: Request.Request, envelope: Envelope | undefined): Answer | undefined =>
  envelope?.request === id && envelope.sha256 === sha256 ? envelope.answer : undefined

/** The hook's decision for the unmasked call. Choices are positions, so masking cannot change a label. */
export const decision = (
  answer: Answer,
  call: Pick<Call, "tool" | "input"> & { readonly suggestions?: unknown },
  denial: (reason: string) => string,
): Decision | undefined => {
  const input = Predicate.isObject(call.input) ? call.input : {}
  switch (answer._tag) {
    case "Allow": {
      const updates = answer.remembers ? Suggestions.lasting(call.suggestions) : Suggestions.planMode(answer.mode ?? "")
      return {
        behavior: "allow",
        // Claude Code leaves a plan's dialog open unless the decision includes the input.
        ...(Request.kind(call) === "plan" && { updatedInput: input }),
        ...(updates.length > 0 && { updatedPermissions: updates }),
      }
    }
    case "Deny":
      return { behavior: "deny", message: denial(answer.reason) }
    case "Choose": {
      const answers = UserQuestion.answers(input, answer.choices, answer.texts)
      return answers && { behavior: "allow", updatedInput: { ...input, answers } }
    }
  }
}
