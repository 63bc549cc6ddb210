/** Measures the context: the engine asks the host, and a classic hook reads the transcript. */
import * as Effect from "effect/Effect"
import * as Ref from "effect/Ref"
import * as Schedule from "effect/Schedule"
import type { SessionEvent } from "../../domain/claude/Protocol.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as ContextGauge from "../../domain/status-line/ContextGauge.ts"
import * as ContextWindow from "../../domain/status-line/ContextWindow.ts"
import * as Format from "../../domain/status-line/Format.ts"
import * as Bridge from "../../services/Bridge.ts"
import { Files } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"
import type { SessionUi } from "../../services/SessionUi.ts"
import type { Settings } from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import * as TranscriptTail from "../claude/TranscriptTail.ts"
import type { Listener } from "../sessions/Features.ts"
import * as ContextMonitor from "./ContextMonitor.ts"

/** For the engine, which can ask the host for its figures at any time. */
export const fromHost: Effect.Effect<Listener<Files | Session.Session | SessionUi | Settings | State | Bridge.Bridge>> =
  Effect.map(Ref.make(""), (lastSeen) =>
    Effect.fnUntraced(function* ({ _tag }) {
      if (_tag !== "Tick" && _tag !== "TurnEnded") return
      const [beacon, before] = [yield* Session.read(Beacon.document), yield* Ref.get(lastSeen)]
      // A `-p` run that is over before its first tick would wait at its exit for a figure that nobody sees.
      if (_tag === "TurnEnded" && before === "" && !beacon?.attended) return
      const { id, transcript } = yield* Session.identity
      const [usage, model] = yield* Effect.all(
        [Bridge.call("usage", { withBreakdown: false }), Bridge.call("model", null)],
        { concurrency: 2 },
      )
      const { tokens = 0 } = usage.context
      // Asking for the window makes the host go through the whole conversation, so ask only between turns, on a change.
      const isMidTurn =
        beacon?.status === "working" &&
        beacon.background === undefined &&
        tokens > 0 &&
        tokens < (yield* ContextMonitor.gauge).window - ContextWindow.RESERVE
      const size = transcript && (yield* Files.use((files) => files.stat(transcript)))?.size
      const seen = isMidTurn ? before : JSON.stringify([id, model, tokens, size])
      const window =
        seen === before ? undefined : ContextWindow.fromUsage(yield* Bridge.call("usage", { withBreakdown: true }))
      // After a compaction the host has no figure until the next reply.
      const ending = seen === before || tokens > 0 ? undefined : yield* TranscriptTail.read(transcript)
      yield* Ref.set(lastSeen, seen)
      yield* ContextMonitor.record(
        (gauge) =>
          ContextGauge.withWindow(ContextGauge.withEnding(ContextGauge.withTokens(gauge, tokens), ending), window),
        { model: Format.model(model), costUsd: usage.cost?.usd ?? null },
      )
      yield* ContextMonitor.warnOwner
    }),
  )

/** The host may run the Stop hook a moment before it writes the last reply. */
const finalEnding = (transcript: string | undefined) =>
  Effect.repeat(TranscriptTail.read(transcript), {
    until: (ending) => ending?._tag === "Reply" && ending.isFinal,
    schedule: Schedule.spaced(30),
    times: 16,
  })

/** For a classic hook, whose payload has no token counts. */
export const fromTranscript = Effect.fnUntraced(function* (event: SessionEvent) {
  if (!ContextGauge.mayHaveGrown(event)) return
  const { transcript } = yield* Session.identity
  const isAnswered = event._tag === "TurnEnded" && event.outcome === "answered" && transcript !== undefined
  const { isMeasured } = yield* ContextMonitor.gauge
  // After a rewind the transcript still ends with the dropped turns. The status line command has the true figure.
  const isKnown = isMeasured && event._tag === "Prompted"
  const readEnding = isAnswered ? finalEnding(transcript) : TranscriptTail.read(transcript)
  const ending = isKnown ? undefined : yield* readEnding
  const isStale = event._tag === "Started" && event.source === "compact" && ending?._tag !== "Compacted"
  // The status line command knows the model better: it learns of a change before the next reply.
  const model = ending?._tag === "Reply" && !isMeasured ? ending.model : undefined
  yield* ContextMonitor.record(
    (gauge) => (isStale ? ContextGauge.forgetTokens(gauge) : ContextGauge.withEnding(gauge, ending)),
    model === undefined ? {} : { model: Format.model(model) },
  )
  yield* ContextMonitor.warnOwner
  if (event._tag === "Prompted") yield* ContextMonitor.tellModel
})
