/** Reads the input of `explain`: a command in its arguments, or a batch of JSON lines. */
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import * as Text from "../base/Text.ts"
import * as ToolCall from "../claude/ToolCall.ts"
import type { Request } from "./Evaluation.ts"

export const TOOL_NAMES = `${ToolCall.TOOLS.join(", ")} or mcp__SERVER__TOOL`

export const toolNamed = (name: string): Result.Result<string, string> => {
  if (ToolCall.isExternal(name.trim())) return Result.succeed(name.trim())
  const tool = ToolCall.TOOLS.find((known) => known.toLowerCase() === name.trim().toLowerCase())
  return tool === undefined
    ? Result.fail(`the gate does not judge ${JSON.stringify(Text.clip(name, 40))}. Use one of ${TOOL_NAMES}.`)
    : Result.succeed(tool)
}

/** A single argument is the whole line. With several, the user's shell has removed the quotes, so they are added again. */
export const lineOf = (words: ReadonlyArray<string>): string =>
  words.length > 1 ? Text.spaced(words) : (words[0] ?? "")

/** The parser's own message quotes the text, which may hold a credential, so only the position is taken from it. */
const argumentsOf = (tool: string, text: string): Result.Result<Json.JsonObject, string> => {
  const expected = `the arguments of ${Text.plain(tool)} must be one JSON object, such as '{"name": "shop"}'`
  return Json.parse(text).pipe(
    Result.mapError((why) => `${expected}. This is not valid JSON${/ at position \d+/.exec(why)?.[0] ?? ""}.`),
    Result.flatMap((value) => (Predicate.isObject(value) ? Result.succeed(value) : Result.fail(`${expected}.`))),
  )
}

/** Checks that the text is what the tool takes. */
export const entry = (tool: string, command: string): Result.Result<Entry, string> =>
  ToolCall.isExternal(tool)
    ? Result.map(argumentsOf(tool, command), () => ({ tool, command }))
    : Result.succeed({ tool, command })

/** An example of a user's rule is a Bash line, or the name of an MCP or web tool followed by its JSON arguments. */
export const example = (text: string): Entry => {
  const [, tool = "", json = "{}"] = /^(\S+)(?:\s+(\{.*))?$/s.exec(text.trim()) ?? []
  return ToolCall.isExternal(tool) ? { tool, command: json } : { tool: "Bash", command: text }
}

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
        Result.flatMap(toolNamed(tool ?? defaultTool), (name) => entry(name, command)),
      ),
      Result.mapError((why) => ({ error: `Line ${index + 1}: ${why}`, line: index + 1 })),
    )
  })

/** Builds a tool call from a command line, from the path for a file tool, or from the JSON arguments of an MCP tool. */
export const request = (tool: string, text: string, cwd: string, project: string): Request => ({
  tool,
  input: ToolCall.isExternal(tool)
    ? Result.getOrUndefined(Json.parse(text))
    : { command: text, file_path: text, path: text, notebook_path: text },
  cwd,
  project,
})
