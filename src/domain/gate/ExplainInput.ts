/** Reads the input of `explain`: a command in its arguments, or a batch of JSON lines. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Text from "../base/Text.ts"
import { TOOLS } from "../claude/ToolCall.ts"
import type { Request } from "./Evaluation.ts"

export const toolNamed = (name: string): Result.Result<string, string> => {
  const tool = TOOLS.find((known) => known.toLowerCase() === name.trim().toLowerCase())
  return tool === undefined
    ? Result.fail(`the gate does not judge ${JSON.stringify(Text.clip(name, 40))}. Use one of ${TOOLS.join(", ")}.`)
    : Result.succeed(tool)
}

/** A single argument is the whole line. With several, the user's shell has removed the quotes, so they are added again. */
export const lineOf = (words: ReadonlyArray<string>): string =>
  words.length > 1 ? Text.spaced(words) : (words[0] ?? "")

export interface Entry {
  readonly tool: string
  readonly command: string
}

export interface BadLine {
  readonly error: string
  readonly line: number
}

const decode = Schema.decodeUnknownResult(
  Schema.fromJsonString(
    Schema.Struct({ tool: Schema.optionalKey(Schema.NullOr(Schema.String)), command: Schema.String }),
  ),
)

/** One result for each line that is not blank. */
export const parse = (input: string, defaultTool: string): ReadonlyArray<Result.Result<Entry, BadLine>> =>
  input.split(/\r\n?|\n/).flatMap((text, index) => {
    if (text.trim() === "") return []
    return decode(text.trim()).pipe(
      Result.mapError(() => 'expected a JSON object with "command" as a string.'),
      Result.flatMap(({ tool, command }) =>
        Result.map(toolNamed(tool ?? defaultTool), (name) => ({ tool: name, command })),
      ),
      Result.mapError((why) => ({ error: `Line ${index + 1}: ${why}`, line: index + 1 })),
    )
  })

/** Builds a tool call from a command line, or from a path if the tool is a file tool. */
export const request = (tool: string, text: string, cwd: string, project: string): Request => ({
  tool,
  input: { command: text, file_path: text, path: text, notebook_path: text },
  cwd,
  project,
})
