import * as Effect from "effect/Effect"
import * as GuardMessages from "../../domain/guard/GuardMessages.ts"
import type { Environment } from "../../services/Environment.ts"
import type { Files } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import type { Processes } from "../../services/Processes.ts"
import type { Session } from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import type { Listener } from "../sessions/Features.ts"
import type { Snapshots } from "../snapshots/Snapshots.ts"
import * as CallEdits from "./CallEdits.ts"
import * as CarryOver from "./CarryOver.ts"
import * as HeldReceipts from "./HeldReceipts.ts"
import * as ProfilePicker from "./ProfilePicker.ts"

export const observe: Listener<
  Environment | Files | Git | Processes | Session | SessionUi | Settings.Settings | State | Snapshots
> = Effect.fnUntraced(function* (event) {
  yield* HeldReceipts.writeReceipts(event)
  if (event._tag === "ToolEnded") yield* CallEdits.record(event.call, event.isFailure)
  if (event._tag === "Started") yield* CarryOver.take(event.source)
  if (event._tag === "Ended") yield* CarryOver.leave(event.reason)
  if (event._tag === "Tick" || event._tag === "Prompted") yield* ProfilePicker.syncPlaces
  // A resumed conversation has the hint already.
  if (event._tag === "Started" && event.source !== "resume" && event.source !== "fork")
    yield* Effect.flatMap(Settings.say(GuardMessages.pushHint), (yield* SessionUi).tell)
})
