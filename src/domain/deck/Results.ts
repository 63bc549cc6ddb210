/** What a transcript shows of a call whose dialog stood in a queue. No classic hook fires when such a one is refused. */
import * as Schema from "effect/Schema"
import * as Json from "../store/Json.ts"
import * as Time from "../text/Time.ts"
import * as Request from "./Request.ts"

/** Built on demand: few hooks get this far. */
const rowSchema = () => {
  const text = Schema.optionalKey(Schema.String)
  const block = Schema.Struct({ id: text, name: text, input: Schema.optionalKey(Schema.Unknown), tool_use_id: text })
  return Schema.Struct({ timestamp: Schema.String, message: Schema.Struct({ content: Schema.Array(block) }) })
}

/** A request has no call id. So every equal call must have its result, and one of those be younger than the request. */
export const isIn = (tail: string, { sha256, askedAt }: Request.Request): boolean => {
  const Row = rowSchema()
  const blocks = tail
    .split("\n")
    .flatMap((line) => (line.includes('"tool_use') ? (Json.decode(Row, line) ?? []) : []))
    .flatMap(({ timestamp, message }) =>
      message.content.map((block) => ({ ...block, at: Time.fromIso(timestamp) ?? 0 })),
    )
  const results = blocks
    .filter(({ name, input }) => name !== undefined && Request.digest({ tool: name, input }) === sha256)
    .map(({ id }) => blocks.find((block) => block.tool_use_id !== undefined && block.tool_use_id === id)?.at)
  return results.every((at) => at !== undefined) && results.some((at) => at > askedAt)
}
