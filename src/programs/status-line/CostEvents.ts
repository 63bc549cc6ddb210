/** Finds the figure that a session's cost starts from, and the later ones: the engine asks the host, and a classic hook reads the transcript. */
import * as Effect from "effect/Effect"
import * as TranscriptCost from "../../domain/claude/TranscriptCost.ts"
import type { Beacon } from "../../domain/sessions/Beacon.ts"
import * as Cost from "../../domain/sessions/Cost.ts"
import * as Bridge from "../../services/Bridge.ts"
import type { InSession } from "../../services/Core.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import * as TranscriptRows from "../claude/TranscriptRows.ts"
import type { Listener } from "../sessions/Features.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as CostMeter from "./CostMeter.ts"

/** At an exit, the row is among the last. */
const END_BYTES = 256 * 1024

const startFrom = ({ pid }: Beacon, usd: number | undefined) =>
  usd === undefined ? Effect.void : Session.update(Cost.meter, () => ({ pid, usd }))

const askHost = Bridge.call("usage", { withBreakdown: false }).pipe(
  Effect.map(({ cost }) => cost?.usd),
  Log.orElseQuietly("The session's cost is unknown.", undefined),
)

/** It comes after the context meter, which puts the host's figure in the beacon. */
export const fromHost: Listener<InSession | Bridge.Bridge> = Effect.fnUntraced(function* (event) {
  const beacon = yield* OwnBeacon.read
  if (beacon === undefined) return
  switch (event._tag) {
    case "Started":
      if (event.source === "compact") return
      return yield* startFrom(beacon, event.source === "startup" ? 0 : yield* askHost)
    // Under managed settings the engine hears of no start.
    case "Prompted":
      if ((yield* Session.read(Cost.meter))?.pid === beacon.pid) return
      return yield* startFrom(beacon, yield* askHost)
    case "Tick":
      return yield* CostMeter.note(beacon, beacon.costUsd)
    case "TurnEnded":
      return yield* CostMeter.note(beacon, event.costUsd ?? beacon.costUsd)
    // A handoff spends on its brief just before it clears the conversation.
    case "Ended":
      return event.reason === "clear" ? yield* CostMeter.note(beacon, yield* askHost) : undefined
    default:
      return
  }
})

/** The last figure within that many bytes of the transcript's end. */
const lastWritten = Effect.fnUntraced(function* ({ transcript: path }: Beacon, mostBytes: number) {
  if (path === null) return undefined
  const end = (yield* Files.use((files) => files.stat(path)))?.size ?? 0
  let usd: number | undefined
  yield* TranscriptRows.backwards({ path, start: Math.max(0, end - mostBytes), end }, (rows) => {
    usd ??= rows.map(TranscriptCost.inRow).find((found) => found !== undefined)
    return usd === undefined
  })
  return usd
})

/** The figures between the start and the end come from the status line command, as does the first one of a fork. */
export const fromTranscript: Listener = Effect.fnUntraced(function* (event) {
  if (event._tag !== "Started" && event._tag !== "Ended") return
  const beacon = yield* OwnBeacon.read
  if (beacon === undefined) return
  if (event._tag === "Ended") return yield* CostMeter.note(beacon, yield* lastWritten(beacon, END_BYTES))
  if (event.source === "startup" || event.source === "clear") yield* startFrom(beacon, 0)
  if (event.source === "resume") yield* startFrom(beacon, (yield* lastWritten(beacon, Infinity)) ?? 0)
})
