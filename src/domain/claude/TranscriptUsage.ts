/** What the end of a transcript says about the context. */
import * as Result from "effect/Result"
import * as Json from "../base/Json.ts"

export type Ending =
  /** `isFinal` is false while the turn goes on, or its last reply has not reached the file. */
  | { readonly _tag: "Reply"; readonly tokens: number; readonly model: string | undefined; readonly isFinal: boolean }
  /** 0 tokens if the record does not say how many are left. */
  | { readonly _tag: "Compacted"; readonly tokens: number }

const count = (value: unknown, name: string): number => {
  const found = Json.at(value, [name])
  return typeof found === "number" && Number.isFinite(found) ? found : 0
}

const INPUT_FIELDS = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"]

/** The size of the context, from the `usage` of a reply. */
export const tokensOf = (usage: unknown): number =>
  Math.round(INPUT_FIELDS.reduce((sum, name) => sum + count(usage, name), 0))

/** Other rows are not parsed, because some are very long. */
const WANTED = /"type": ?"(?:assistant|user)"|"compact_boundary"/

/** The newest reply or compaction of the main conversation. Rows that are cut off, at either end, are skipped. */
export const ending = (tail: string): Ending | undefined => {
  let isAnswered = true
  for (const line of tail.split("\n").toReversed()) {
    const row = WANTED.test(line) ? Result.getOrUndefined(Json.parse(line)) : undefined
    const at = (...keys: ReadonlyArray<string>): unknown => Json.at(row, keys)
    if (at("isSidechain")) continue
    if (at("subtype") === "compact_boundary")
      return { _tag: "Compacted", tokens: Math.round(count(at("compactMetadata"), "postTokens")) }
    if (at("type") === "user") isAnswered = false
    // An API error is written as a reply of no tokens.
    const tokens = at("type") === "assistant" ? tokensOf(at("message", "usage")) : 0
    const model = at("message", "model")
    const isFinal = isAnswered && at("message", "stop_reason") !== "tool_use"
    if (tokens > 0) return { _tag: "Reply", tokens, model: typeof model === "string" ? model : undefined, isFinal }
  }
  return undefined
}
