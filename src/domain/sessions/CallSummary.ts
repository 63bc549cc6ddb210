/** A tool call in one masked line. */
import * as Json from "../base/Json.ts"
import * as Text from "../base/Text.ts"
import * as ToolCall from "../claude/ToolCall.ts"
import * as Shield from "../shield/Shield.ts"
import * as Exchange from "./Exchange.ts"

const LENGTH = 200

/** The first of these that a call has says what it is about. */
const FIELDS = "command file_path notebook_path pattern path url query subject description skill plan"

const subjectOf = (input: unknown): string => {
  const todos = Json.at(input, ["todos"])
  if (Array.isArray(todos)) return Text.count(todos.length, "todo")
  const firstQuestion = [Json.at(input, ["questions"])].flat()[0]
  const named = FIELDS.split(" ").map((name) => ToolCall.field(input, name))
  const found = [...named, ToolCall.field(firstQuestion, "question")].find(Boolean)
  return found ?? JSON.stringify(Shield.redactArguments(input, "en").value)?.replace(/^\{\}$/, "") ?? ""
}

export const of = (input: unknown): string => Text.oneLine(Exchange.beginning(subjectOf(input), LENGTH))

export const withTool = ({ tool, input }: ToolCall.Raw): string =>
  Text.clip([tool, of(input)].filter(Boolean).join(": "), LENGTH)
