/** What handoffs do on each session event. */
import * as Effect from "effect/Effect"
import * as HandoffSettings from "../../domain/handoff/HandoffSettings.ts"
import * as SlashCommand from "../../domain/handoff/SlashCommand.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import type { Listener } from "../sessions/Features.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as BriefClaims from "./BriefClaims.ts"
import * as CaptureInCli from "./CaptureInCli.ts"
import * as HandoffSession from "./HandoffSession.ts"
import * as Restore from "./Restore.ts"

const WORTH_SAVING_PERCENT = 25

/** A compaction only appends to the transcript, so the capture can read it while the compaction runs. */
const snapshot = Effect.fnUntraced(function* (cause: "compaction" | "failure") {
  const wanted = yield* Settings.get(HandoffSettings.snapshots)
  const subject = yield* HandoffSession.subject
  const { transcript } = subject
  if (wanted === "off" || !transcript || !(yield* Files.use((files) => files.stat(transcript)))) return
  if (cause === "failure") return yield* CaptureInCli.capture(subject, "snapshot", "--facts-only")
  yield* CaptureInCli.capture(subject, "snapshot", "--compacting", ...(wanted === "full" ? [] : ["--facts-only"]))
})

/** Turns are counted only where an automatic handoff can run: with the mod, or under `watchdeck run`. */
const countTurn = Effect.gen(function* () {
  const { driver } = yield* Session.identity
  if (driver === "mod" || (yield* Environment).variables.WATCHDECK_SUPERVISOR) yield* HandoffSession.countTurn
})

/** A session whose requests fail may never reach a compaction, so its facts are saved now. */
const failed = Effect.flatMap(OwnBeacon.read, (beacon) =>
  beacon?.attended && (beacon.context?.percent ?? 0) >= WORTH_SAVING_PERCENT ? snapshot("failure") : Effect.void,
)

export const observe: Listener = (event) => {
  switch (event._tag) {
    case "Started":
      // A resumed or forked session has its history, and a compacted one has just made room.
      return event.source === "startup" || event.source === "clear" ? Restore.atStart : Effect.void
    case "Prompted":
      // Without the mod, watchdeck's own commands arrive as prompts too, but they do not start the work.
      return SlashCommand.parse(event.text) ? countTurn : Effect.andThen(countTurn, BriefClaims.confirm)
    case "Compacting":
      return snapshot("compaction")
    case "TurnEnded":
      return event.outcome === "failed" ? failed : Effect.void
    default:
      return Effect.void
  }
}
