/** Turns a transcript's lines into the few kinds of entry that a brief and a reader need. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import * as Time from "../base/Time.ts"
import * as PromptText from "./PromptText.ts"

export type Entry =
  | { readonly _tag: "Request"; readonly text: string }
  | { readonly _tag: "Reply"; readonly text: string }
  /** An account of earlier work: a compaction's summary, or a restored brief. */
  | { readonly _tag: "Summary"; readonly text: string }
  /** Parallel calls have the same `reply`, which is the id of the model's message. */
  | {
      readonly _tag: "Call"
      readonly id: string
      readonly tool: string
      readonly input: unknown
      readonly reply: string
    }
  | { readonly _tag: "Result"; readonly id: string; readonly text: string; readonly isError: boolean }

/** What a reader of the conversation is told besides: a failed request, an interruption, a subagent's end. */
export type Happening = Entry | { readonly _tag: "Note"; readonly text: string }

export { CONTINUATION } from "./PromptText.ts"

/** Begins a restored brief, so that a reader of the transcript does not take it for the user's text. */
export const RESTORED_OPENING = "watchdeck restored a handoff brief"

const makeSchemas = () => {
  const text = Schema.optional(Schema.String)
  const flag = Schema.optional(Schema.NullOr(Schema.Boolean))
  const origin = Schema.optional(Schema.NullOr(Schema.Struct({ kind: text })))
  const Texts = Schema.Union([Schema.String, Schema.Array(Schema.Union([Schema.String, Schema.Struct({ text })]))])

  const Block = Schema.Struct({
    type: Schema.String,
    text,
    id: text,
    name: text,
    input: Schema.optional(Schema.Unknown),
    tool_use_id: text,
    is_error: flag,
    content: Schema.optional(Schema.Unknown),
  })

  const Row = Schema.Struct({
    type: Schema.String,
    isSidechain: flag,
    isMeta: flag,
    isCompactSummary: flag,
    isApiErrorMessage: flag,
    origin,
    message: Schema.optional(
      Schema.Struct({ id: text, model: text, content: Schema.Union([Schema.String, Schema.Array(Block)]) }),
    ),
    attachment: Schema.optional(
      Schema.Struct({ type: Schema.String, content: Schema.optional(Texts), prompt: Schema.optional(Texts), origin }),
    ),
  })
  return { Texts, Block, Row }
}
type Schemas = ReturnType<typeof makeSchemas>
type Row = Schemas["Row"]["Type"]

/** Built on first use, since most hooks read no transcript. */
let built: Schemas | undefined
const schemas = (): Schemas => (built ??= makeSchemas())

/** Most of a transcript's bytes are in rows of other types, which are not worth parsing. */
const WANTED = /"type": ?"(user|assistant|queued_command|hook_additional_context)"/

const flatten = (content: unknown): string =>
  [Json.as(schemas().Texts, content) ?? []]
    .flat()
    .map((it) => (typeof it === "string" ? it : (it.text ?? "")))
    .join("\n")
    .trim()

const request = (typed: string, origin: string | undefined): ReadonlyArray<Entry> => {
  // The host's own commands, such as /model, have no origin.
  const text = origin === undefined && PromptText.isCommand(typed) ? undefined : PromptText.ofOwner(typed, origin)
  return text === undefined ? [] : [{ _tag: "Request", text }]
}

const ofBlock = (block: Schemas["Block"]["Type"], reply = ""): ReadonlyArray<Entry> => {
  const { type, id = "", name = "", input, content } = block
  if (type === "tool_use") return [{ _tag: "Call", id, tool: name, input, reply }]
  if (type !== "tool_result") return []
  return [{ _tag: "Result", id: block.tool_use_id ?? "", text: flatten(content), isError: block.is_error ?? false }]
}

const ofRow = ({ type, message, attachment, origin, ...row }: Row): ReadonlyArray<Entry> => {
  if (row.isSidechain) return []
  if (attachment?.type === "queued_command")
    return request(flatten(attachment.prompt), (origin ?? attachment.origin)?.kind)
  if (attachment?.type === "hook_additional_context") {
    const context = flatten(attachment.content)
    return context.includes(RESTORED_OPENING) ? [{ _tag: "Summary", text: context }] : []
  }
  if (message === undefined || row.isMeta) return []
  const said = flatten(message.content)
  const calls =
    typeof message.content === "string" ? [] : message.content.flatMap((block) => ofBlock(block, message.id))
  if (row.isCompactSummary) return [{ _tag: "Summary", text: said }]
  if (type === "user") return [...calls, ...request(said, origin?.kind)]
  return said === "" ? calls : [{ _tag: "Reply", text: said }, ...calls]
}

/** A quick test, which a few other rows pass too. */
export const isMessage = (line: string): boolean => WANTED.test(line)

export const isWhole = (line: string): boolean => Result.isSuccess(Json.parse(line))

const decode = (line: string): Row | undefined => (isMessage(line) ? Json.decode(schemas().Row, line) : undefined)

/** A line that is cut off, or of an unknown kind, has no entries. */
export const entries = (line: string): ReadonlyArray<Entry> => {
  const row = decode(line)
  return row === undefined ? [] : ofRow(row)
}

const noteOn = (text: string): string | undefined => {
  if (text.startsWith("[Request interrupted")) return "Interrupted."
  if (text.startsWith("<task-notification>")) return PromptText.tagged(text, "summary") ?? "A background task reported."
  if (text.startsWith("<bash-input>")) return `! ${PromptText.tagged(text, "bash-input") ?? ""}`
  return text.includes(PromptText.CONTINUATION) ? "Continued after a handoff." : undefined
}

/** Like `entries`, but what Claude Code wrote in the user's or the model's place is a note. */
export const happenings = (line: string): ReadonlyArray<Happening> => {
  const row = decode(line)
  if (row === undefined || row.isSidechain) return []
  const text = flatten(row.message?.content ?? row.attachment?.prompt)
  if (row.isApiErrorMessage) return [{ _tag: "Note", text }]
  if (row.message?.model === "<synthetic>") return []
  const note = row.type === "assistant" || row.isCompactSummary ? undefined : noteOn(text)
  return note === undefined ? ofRow(row) : [{ _tag: "Note", text: note }]
}

/** The folder in which the session started, from the beginning of its transcript. */
export const startFolder = (beginning: string): string | undefined =>
  Json.decode(Schema.String, /"cwd": ?("(?:[^"\\]|\\.)*")/.exec(beginning)?.[1] ?? "")

/** The time of the first row in this text that has one. */
export const firstTime = (text: string): number | undefined =>
  Time.fromIso(/"timestamp": ?"([^"]+)"/.exec(text)?.[1] ?? "")
