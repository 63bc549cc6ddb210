/** Every subject that listens to a session's events, in the order in which they receive one. */
import * as Effect from "effect/Effect"
import * as ApprovalEvents from "../programs/approvals/ApprovalEvents.ts"
import * as GuardEvents from "../programs/guard/GuardEvents.ts"
import * as HandoffEvents from "../programs/handoff/HandoffEvents.ts"
import * as Leftover from "../programs/install/Leftover.ts"
import * as MemoryEvents from "../programs/memory/MemoryEvents.ts"
import type { Features, Listener } from "../programs/sessions/Features.ts"
import * as OwnBeacon from "../programs/sessions/OwnBeacon.ts"
import * as OwnPlugins from "../programs/sessions/OwnPlugins.ts"
import { Snapshots } from "../programs/snapshots/Snapshots.ts"
import * as UndoNotices from "../programs/snapshots/UndoNotices.ts"
import * as StatusEvents from "../programs/status-line/StatusEvents.ts"
import * as SteeringEvents from "../programs/steering/SteeringEvents.ts"
import type { InSession } from "../services/Core.ts"

/** The features that both drivers have. `measure` brings the context number up to date, and `last` are the driver's own. */
export const of = <R>(measure: Listener<R>, last: Features<R>): Features<R | InSession | Snapshots> => ({
  beacon: OwnBeacon.observe,
  plugins: OwnPlugins.observe,
  guard: GuardEvents.observe,
  snapshots: (event) => Snapshots.use(({ observe }) => observe(event)),
  undo: ({ _tag }) => (_tag === "Prompted" ? UndoNotices.tell : Effect.void),
  approvals: ApprovalEvents.observe,
  context: measure,
  "status line": StatusEvents.observe,
  handoff: HandoffEvents.observe,
  memory: MemoryEvents.observe,
  steering: SteeringEvents.observe,
  uninstall: Leftover.observe,
  ...last,
})
