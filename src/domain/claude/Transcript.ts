/** Turns a transcript's lines into the few kinds of entry that a brief needs. */
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"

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

/** watchdeck's own texts begin with these, so that a reader of the transcript does not take them for the user's. */
export const CONTINUATION = "watchdeck has handed the work over to this fresh conversation."
export const RESTORED_OPENING = "watchdeck restored a handoff brief"

const text = Schema.optional(Schema.String)
const flag = Schema.optional(Schema.NullOr(Schema.Boolean))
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
  origin: Schema.optional(Schema.NullOr(Schema.Struct({ kind: text }))),
  message: Schema.optional(Schema.Struct({ id: text, content: Schema.Union([Schema.String, Schema.Array(Block)]) })),
  attachment: Schema.optional(
    Schema.Struct({ type: Schema.String, content: Schema.optional(Texts), prompt: Schema.optional(Texts) }),
  ),
})
type Row = typeof Row.Type

/** Most of a transcript's bytes are in rows of other types, which are not worth parsing. */
const WANTED = /"type": ?"(user|assistant|queued_command|hook_additional_context)"/
/** Text that Claude Code, and not the user, puts in a user row. */
const NOT_TYPED = /^(<(local-command|task-notification|system-reminder|bash-)|\[Request interrupted)/

const flatten = (content: unknown): string =>
  [Json.as(Texts, content) ?? []]
    .flat()
    .map((it) => (typeof it === "string" ? it : (it.text ?? "")))
    .join("\n")
    .trim()

const request = (typed: string, origin: string | undefined): ReadonlyArray<Entry> => {
  const tag = (name: string): string | undefined => new RegExp(`<${name}>([^]*?)</${name}>`).exec(typed)?.[1]
  const command = typed.startsWith("<command-") ? tag("command-name") : undefined
  // The host's own commands, such as /model, have no origin.
  const isWork =
    command === undefined
      ? (origin ?? "human") === "human" && typed !== "" && !NOT_TYPED.test(typed)
      : origin === "human" && !command.startsWith("/watchdeck:")
  if (!isWork || typed.includes(CONTINUATION)) return []
  return [{ _tag: "Request", text: command === undefined ? typed : `${command} ${tag("command-args") ?? ""}`.trim() }]
}

const ofBlock = (block: typeof Block.Type, reply = ""): ReadonlyArray<Entry> => {
  const { type, id = "", name = "", input, content } = block
  if (type === "tool_use") return [{ _tag: "Call", id, tool: name, input, reply }]
  if (type !== "tool_result") return []
  return [{ _tag: "Result", id: block.tool_use_id ?? "", text: flatten(content), isError: block.is_error ?? false }]
}

const ofRow = ({ type, message, attachment, origin, ...row }: Row): ReadonlyArray<Entry> => {
  if (row.isSidechain) return []
  if (attachment?.type === "queued_command") return request(flatten(attachment.prompt), origin?.kind)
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

/** A line that is cut off, or of an unknown kind, has no entries. */
export const entries = (line: string): ReadonlyArray<Entry> => {
  const row = WANTED.test(line) ? Json.decode(Row, line) : undefined
  return row === undefined ? [] : ofRow(row)
}

/** The folder in which the session started, from the beginning of its transcript. */
export const startFolder = (beginning: string): string | undefined =>
  Json.decode(Schema.String, /"cwd": ?("(?:[^"\\]|\\.)*")/.exec(beginning)?.[1] ?? "")
