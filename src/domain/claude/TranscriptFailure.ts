/** The reply that Claude Code writes to a transcript in place of the model's when a request fails. */
import * as Result from "effect/Result"
import * as Json from "../base/Json.ts"

/** The failure's text, if the last reply in this end of a transcript is one. */
export const atEnd = (tail: string): string | undefined => {
  const row = tail.split("\n").findLast((line) => line.includes('"type":"assistant"'))
  const fields = Result.getOrUndefined(Json.parse(row ?? ""))
  if (Json.at(fields, ["isApiErrorMessage"]) !== true) return undefined
  const blocks = Json.at(fields, ["message", "content"])
  const text = Json.at(Array.isArray(blocks) ? blocks[0] : undefined, ["text"])
  return typeof text === "string" ? text : ""
}
