/** The services about sessions, over this machine and all the others. */
import * as Layer from "effect/Layer"
import * as Approver from "../approvals/Approver.ts"
import * as LocalConversations from "../conversation/LocalConversations.ts"
import * as History from "../sessions/History.ts"
import * as Steering from "../steering/Steering.ts"
import * as Jump from "../terminal/Jump.ts"
import * as Launcher from "../terminal/Launcher.ts"

// PLACEHOLDER: this machine only.
export const layer = Layer.mergeAll(
  Approver.layer,
  LocalConversations.layer,
  History.layer,
  Steering.layer,
  Launcher.layer,
)

export const jump = Jump.toSession
