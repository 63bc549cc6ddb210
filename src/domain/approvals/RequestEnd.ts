/** Finds the requests that are over, from a session's events or from its transcript. */
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import * as Time from "../base/Time.ts"
import type { Identity } from "../claude/Identity.ts"
import type { Call, SessionEvent } from "../claude/Protocol.ts"
import * as Request from "../sessions/Request.ts"

type Requests = ReadonlyArray<Request.Request>

/** `PermissionRequest` has no call id. If two calls are equal, the older one's dialog opens first. */
const ofCall = (requests: Requests, call: Call): Requests => {
  const sha256 = Request.digest(call)
  return requests
    .filter((request) => request.sha256 === sha256 && request.agent === (call.agent ?? null))
    .toSorted(Request.byAge)
    .slice(0, 1)
}

export const afterEvent = (requests: Requests, event: SessionEvent, driver: Identity["driver"]): Requests => {
  switch (event._tag) {
    // The mod reports the start once the call is allowed. After the dialog, classic hooks report only the end.
    case "ToolStarted":
      return driver === "mod" ? ofCall(requests, event.call) : []
    case "ToolRefused":
      return ofCall(requests, event.call)
    case "ToolEnded":
      return driver === "classic" ? ofCall(requests, event.call) : []
    case "TurnEnded":
      return requests.filter(
        (request) => request.agent === null && (Request.kind(request) !== "question" || event.outcome !== "answered"),
      )
    case "SubagentStopped":
      return requests.filter(({ agent }) => agent === event.agent)
    default:
      return []
  }
}

/** Built on demand, because few hooks need it. */
const rowSchema = () => {
  const text = Schema.optionalKey(Schema.String)
  const block = Schema.Struct({ id: text, name: text, input: Schema.optionalKey(Schema.Unknown), tool_use_id: text })
  return Schema.Struct({ timestamp: Schema.String, message: Schema.Struct({ content: Schema.Array(block) }) })
}

/** A request has no call id, so every equal call must have a result, and one result must be newer than the request. */
export const isInTranscript = (tail: string, { sha256, askedAt }: Request.Request): boolean => {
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
