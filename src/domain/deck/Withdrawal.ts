/** Which of a session's requests an event shows to be over. */
import type { Call, SessionEvent } from "../session/Event.ts"
import type { Identity } from "../session/Identity.ts"
import * as Request from "./Request.ts"

type Requests = ReadonlyArray<Request.Request>

/** The hook gets no call id. Of two equal calls, the older one's dialog comes first. */
const ofCall = (requests: Requests, call: Call): Requests => {
  const sha256 = Request.digest(call)
  return requests
    .filter((request) => request.sha256 === sha256 && request.agent === (call.agent ?? null))
    .toSorted(Request.byAge)
    .slice(0, 1)
}

export const after = (requests: Requests, event: SessionEvent, driver: Identity["driver"]): Requests => {
  switch (event._tag) {
    // The mod reports a start once the call is allowed. A classic hook's first word after the dialog is the end.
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
