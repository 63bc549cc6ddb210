/** Those of AllFeatures that act on a tool call's start or end, in the same order. A hook for a call loads no others. */
import type { SessionEvent } from "../domain/claude/Protocol.ts"
import * as ApprovalEvents from "../programs/approvals/ApprovalEvents.ts"
import * as LocalAnswers from "../programs/approvals/LocalAnswers.ts"
import * as GuardEvents from "../programs/guard/GuardEvents.ts"
import type { Features, Listener } from "../programs/sessions/Features.ts"
import * as OwnBeacon from "../programs/sessions/OwnBeacon.ts"
import { Snapshots } from "../programs/snapshots/Snapshots.ts"
import * as StatusEvents from "../programs/status-line/StatusEvents.ts"
import type { InSession } from "../services/Core.ts"

export const suffice = ({ _tag }: SessionEvent): boolean => _tag === "ToolStarted" || _tag === "ToolEnded"

export const of = <R>(measure: Listener<R>, last: Features<R>): Features<R | InSession | Snapshots> => ({
  beacon: OwnBeacon.observe,
  guard: GuardEvents.observe,
  snapshots: (event) => Snapshots.use(({ observe }) => observe(event)),
  approvals: ApprovalEvents.observe,
  answers: LocalAnswers.observe,
  context: measure,
  "status line": StatusEvents.observe,
  ...last,
})
