/** A classic hook gets no token counts, so it takes them from the transcript. */
import * as Effect from "effect/Effect"
import * as Format from "../../domain/hud/Format.ts"
import * as Gauge from "../../domain/hud/Gauge.ts"
import type { SessionEvent } from "../../domain/session/Event.ts"
import * as Session from "../../services/Session.ts"
import * as Monitor from "./Monitor.ts"
import * as Tail from "./Tail.ts"

/** The host may run the Stop hook a moment before it writes the last reply. */
const LAG_CHECKS = 17
const LAG_STEP_MS = 30

const finalEnding = Effect.fnUntraced(function* (transcript: string | undefined) {
  for (let check = 1; ; check++) {
    const ending = yield* Tail.read(transcript)
    if (check === LAG_CHECKS || (ending?._tag === "Reply" && ending.isFinal)) return ending
    yield* Effect.sleep(LAG_STEP_MS)
  }
})

export const measure = Effect.fnUntraced(function* (event: SessionEvent) {
  if (!Gauge.mayHaveGrown(event)) return
  const { transcript } = yield* Session.identity
  const isAnswered = event._tag === "TurnEnded" && event.outcome === "answered" && transcript !== undefined
  const { isMeasured } = yield* Monitor.gauge
  // After a rewind the transcript still ends with the dropped turns. The status line command has the true figure.
  const isKnown = isMeasured && event._tag === "Prompted"
  const ending = isKnown ? undefined : yield* isAnswered ? finalEnding(transcript) : Tail.read(transcript)
  const isStale = event._tag === "Started" && event.source === "compact" && ending?._tag !== "Compacted"
  // The status line command knows the model better: it hears of a change before the next reply.
  const model = ending?._tag === "Reply" && !isMeasured ? ending.model : undefined
  yield* Monitor.record(
    (gauge) => (isStale ? Gauge.forgetTokens(gauge) : Gauge.withEnding(gauge, ending)),
    model === undefined ? {} : { model: Format.model(model) },
  )
  yield* Monitor.warnOwner
  if (event._tag === "Prompted") yield* Monitor.tellModel
})
