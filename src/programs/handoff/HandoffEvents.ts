/** What handoffs do on each session event. */
import * as Effect from "effect/Effect"
import * as HandoffSettings from "../../domain/handoff/HandoffSettings.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import type { Listener } from "../sessions/Features.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as CaptureInCli from "./CaptureInCli.ts"
import * as HandoffSession from "./HandoffSession.ts"
import * as Restore from "./Restore.ts"

const WORTH_SAVING_PERCENT = 25

/** A compaction only appends to the transcript, so the capture can read it while the compaction runs. */
const snapshot = Effect.fnUntraced(function* (isModelUsable: boolean) {
  const wanted = yield* Settings.get(HandoffSettings.snapshots)
  const subject = yield* HandoffSession.subject
  const { transcript } = subject
  if (wanted === "off" || !transcript || !(yield* Files.use((files) => files.stat(transcript)))) return
  yield* CaptureInCli.capture(subject, "snapshot", ...(wanted === "full" && isModelUsable ? [] : ["--facts-only"]))
})

/** Turns are counted only where an automatic handoff can run: with the mod, or under `watchdeck run`. */
const prompted = Effect.gen(function* () {
  const { driver } = yield* Session.identity
  if (driver === "mod" || (yield* Environment).variables.WATCHDECK_SUPERVISOR) yield* HandoffSession.countTurn
})

/** A session whose requests fail may never reach a compaction, so its facts are saved now. */
const failed = Effect.flatMap(OwnBeacon.read, (beacon) =>
  beacon?.attended && (beacon.context?.percent ?? 0) >= WORTH_SAVING_PERCENT ? snapshot(false) : Effect.void,
)

export const observe: Listener = (event) => {
  switch (event._tag) {
    case "Started":
      // A resumed or forked session has its history, and a compacted one has just made room.
      return event.source === "startup" || event.source === "clear" ? Restore.atStart : Effect.void
    case "Prompted":
      return prompted
    case "Compacting":
      return snapshot(true)
    case "TurnEnded":
      return event.outcome === "failed" ? failed : Effect.void
    default:
      return Effect.void
  }
}
