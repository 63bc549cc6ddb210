/** The engine can ask the host for its figures at any time. */
import * as Effect from "effect/Effect"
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
import * as Ref from "effect/Ref"
import * as Bridge from "../../services/Bridge.ts"
import type { InSession } from "../../services/Core.ts"

export const make: Effect.Effect<Listener<InSession | Bridge.Bridge>> = Effect.map(Ref.make(""), (lastSeen) =>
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
    // The host works its window out from the whole conversation. Ask between turns, after anything has happened.
    const isMidTurn =
      beacon?.status === "working" && tokens > 0 && tokens < (yield* Monitor.gauge).window - Window.RESERVE
    const size = transcript && (yield* Files.use((files) => files.stat(transcript)))?.size
    const seen = isMidTurn ? before : JSON.stringify([id, model, tokens, size])
    const window = seen === before ? undefined : Usage.window(yield* Bridge.call("usage", { withBreakdown: true }))
    // After a compaction the host has no figure until the next reply.
    const ending = seen === before || tokens > 0 ? undefined : yield* Tail.read(transcript)
    yield* Ref.set(lastSeen, seen)
    yield* Monitor.record(
      (gauge) => Gauge.withWindow(Gauge.withEnding(Gauge.withTokens(gauge, tokens), ending), window),
      {
        model: Format.model(model),
        costUsd: usage.cost?.usd ?? null,
      },
    )
    yield* Monitor.warnOwner
  }),
)
