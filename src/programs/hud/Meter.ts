/** In the mod, the host can be asked for its figures at any time. */
import * as Effect from "effect/Effect"
import type { Meter } from "../../../plugin/contract/Hud.ts"
import * as Beacon from "../../domain/beacon/Beacon.ts"
import * as Format from "../../domain/hud/Format.ts"
import * as Gauge from "../../domain/hud/Gauge.ts"
import * as Usage from "../../domain/hud/Usage.ts"
import * as Window from "../../domain/hud/Window.ts"
import { Files } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"
import type { Listener } from "../session/Listener.ts"
import * as Monitor from "./Monitor.ts"
import * as Tail from "./Tail.ts"

export const listener = (meter: Meter): Listener => {
  let lastSeen = ""
  return Effect.fnUntraced(function* ({ _tag }) {
    if (_tag !== "Tick" && _tag !== "TurnEnded") return
    const beacon = yield* Session.read(Beacon.document)
    // A `-p` run that is over before its first tick would wait at its exit for a figure that nobody sees.
    if (_tag === "TurnEnded" && lastSeen === "" && !beacon?.attended) return
    const { id, transcript } = yield* Session.identity
    const [usage, model] = yield* Effect.tryPromise(() => Promise.all([meter.usage(false), meter.model()]))
    const { tokens = 0 } = usage.context

    // The host works its window out from the whole conversation. Ask between turns, after anything has happened.
    const isMidTurn =
      beacon?.status === "working" && tokens > 0 && tokens < (yield* Monitor.gauge).window - Window.RESERVE
    const size = transcript && (yield* Files.use((files) => files.stat(transcript)))?.size
    const seen = isMidTurn ? lastSeen : JSON.stringify([id, model, tokens, size])
    const window = seen === lastSeen ? undefined : Usage.window(yield* Effect.tryPromise(() => meter.usage(true)))
    // After a compaction the host has no figure until the next reply.
    const ending = seen === lastSeen || tokens > 0 ? undefined : yield* Tail.read(transcript)
    lastSeen = seen

    yield* Monitor.record(
      (gauge) => Gauge.withWindow(Gauge.withEnding(Gauge.withTokens(gauge, tokens), ending), window),
      {
        model: Format.model(model),
        costUsd: usage.cost?.usd ?? null,
      },
    )
    yield* Monitor.warnOwner
  })
}
