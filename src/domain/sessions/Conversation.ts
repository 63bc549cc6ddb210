/** What a session was asked, said and did. Every text is masked, but has to be made safe before it is drawn. */
import * as Schema from "effect/Schema"
import * as DiffRows from "../base/DiffRows.ts"

export const Item = Schema.Union([
  Schema.TaggedStruct("Prompt", { text: Schema.String }),
  /** Markdown. */
  Schema.TaggedStruct("Reply", { text: Schema.String }),
  Schema.TaggedStruct("Call", {
    tool: Schema.String,
    /** One line, such as the command or the file. */
    summary: Schema.String,
    outcome: Schema.Literals(["open", "done", "failed", "declined"]),
  }),
  /** One line about something else, such as an interruption or a compaction. */
  Schema.TaggedStruct("Note", { text: Schema.String }),
])
export type Item = typeof Item.Type

/** A part of a conversation, of bounded size. */
export const Page = Schema.Struct({
  /** Oldest first. */
  items: Schema.Array(Item),
  /** Names the page before this one. It is null at the conversation's start. */
  earlier: Schema.NullOr(Schema.String),
})
export type Page = typeof Page.Type

export const Overview = Schema.Struct({
  /** The end of the conversation. */
  page: Page,
  todos: Schema.Array(
    Schema.Struct({ text: Schema.String, status: Schema.Literals(["pending", "in_progress", "completed"]) }),
  ),
  /** The subagents that are running. */
  subagents: Schema.Array(Schema.Struct({ type: Schema.String, description: Schema.String })),
  /** The absolute paths of the files that the session has changed, the latest first. */
  files: Schema.Array(Schema.String),
})
export type Overview = typeof Overview.Type

/** What a session has changed in one file. */
export const FileDiff = Schema.Struct({
  path: Schema.String,
  /** Why there are no rows or only some, as for a binary file, or that the file is new or removed. */
  note: Schema.NullOr(Schema.String),
  rows: Schema.Array(DiffRows.rowSchema()),
})
export type FileDiff = typeof FileDiff.Type
