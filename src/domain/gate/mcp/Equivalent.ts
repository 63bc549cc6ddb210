/** A command or a file tool that does the same as an MCP call, so that the rules for those can judge it. */
import * as Text from "../../base/Text.ts"
import type * as ToolCall from "../../claude/ToolCall.ts"
import type { Dialect } from "../../shell/Reader.ts"

export type Equivalent =
  /** The line is only parsed, and never run. */
  | { readonly _tag: "Line"; readonly dialect: Dialect; readonly source: string }
  /** A text on the standard input of a database client. */
  | { readonly _tag: "Query"; readonly client: string; readonly text: string }
  | { readonly _tag: "File"; readonly call: ToolCall.FileCall; readonly isRemote: boolean }

/** A missing word, or one whose condition is false, is left out. */
export type Words = ReadonlyArray<string | false | undefined>

export const quoted = (words: Words): string =>
  words
    .filter((word) => typeof word === "string")
    .map(Text.quoteForShell)
    .join(" ")

export const line = (source: string, dialect: Dialect = "bash"): Equivalent => ({ _tag: "Line", dialect, source })

export const command = (words: Words): Equivalent => line(quoted(words))

export const option = (name: string, value: string | undefined): Words => (value === undefined ? [] : [name, value])
