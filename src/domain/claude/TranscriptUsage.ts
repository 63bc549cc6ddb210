/** What the end of a transcript says about the context. */
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"

export type Ending =
  /** `isFinal` is false while the turn goes on, or its last reply has not reached the file. */
  | { readonly _tag: "Reply"; readonly tokens: number; readonly model: string | undefined; readonly isFinal: boolean }
  /** 0 tokens if the record does not say how many are left. */
  | { readonly _tag: "Compacted"; readonly tokens: number }

export interface Usage {
  readonly input_tokens?: number | null | undefined
  readonly cache_creation_input_tokens?: number | null | undefined
  readonly cache_read_input_tokens?: number | null | undefined
}

export const tokensOf = (usage: Usage | null | undefined): number =>
  Math.round(
    (usage?.input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0) + (usage?.cache_read_input_tokens ?? 0),
  )

/** Built on demand: most runs of the status line and of a hook read no transcript. */
const rowSchema = () => {
  const count = Schema.optionalKey(Schema.NullOr(Schema.Finite))
  const text = Schema.optionalKey(Schema.NullOr(Schema.String))
  const usage = Schema.Struct({
    input_tokens: count,
    cache_creation_input_tokens: count,
    cache_read_input_tokens: count,
  })
  return Schema.Struct({
    type: Schema.String,
    subtype: text,
    isSidechain: Schema.optionalKey(Schema.Boolean),
    message: Schema.optionalKey(Schema.Struct({ model: text, stop_reason: text, usage: Schema.optionalKey(usage) })),
    compactMetadata: Schema.optionalKey(Schema.Struct({ postTokens: count })),
  })
}

/** Most rows are neither, and some are very long. */
const MAY_MATTER = /"type": ?"(?:assistant|user)"|"compact_boundary"/

/** The newest main-thread reply or compaction. Rows that are cut off, at either end, are passed over. */
export const ending = (tail: string): Ending | undefined => {
  const Row = rowSchema()
  let isAnswered = true
  for (const line of tail.split("\n").toReversed()) {
    const row = MAY_MATTER.test(line) ? Json.decode(Row, line) : undefined
    if (row === undefined || row.isSidechain) continue
    if (row.subtype === "compact_boundary")
      return { _tag: "Compacted", tokens: Math.round(row.compactMetadata?.postTokens ?? 0) }
    if (row.type === "user") isAnswered = false
    // An error is written as a reply of no tokens.
    const tokens = row.type === "assistant" ? tokensOf(row.message?.usage) : 0
    const isFinal = isAnswered && row.message?.stop_reason !== "tool_use"
    if (tokens > 0) return { _tag: "Reply", tokens, model: row.message?.model ?? undefined, isFinal }
  }
  return undefined
}
