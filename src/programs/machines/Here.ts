/** The services about sessions, for this machine alone. */
import * as Layer from "effect/Layer"
import * as Approver from "../approvals/Approver.ts"
import * as LocalConversations from "../conversation/LocalConversations.ts"
import * as History from "../sessions/History.ts"
import * as Steering from "../steering/Steering.ts"
import * as Launcher from "../terminal/Launcher.ts"

export const layer = Layer.mergeAll(
  Approver.layer,
  LocalConversations.layer,
  History.layer,
  Steering.layer,
  Launcher.layer,
)
