import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Gauge from "../../domain/hud/Gauge.ts"
import * as Work from "../../domain/hud/Work.ts"
import * as Session from "../../services/Session.ts"
import type { Listener } from "../session/Listener.ts"
import * as Classic from "./Classic.ts"
import * as Meter from "./Meter.ts"

export const observe: Listener = Effect.fnUntraced(function* (event) {
  const { listener = Classic.measure } = yield* Meter.Socket
  yield* listener(event)
  if (event._tag === "Prompted") yield* Session.update(Gauge.document, (gauge) => gauge && Gauge.openTurn(gauge))
  if (event._tag !== "ToolEnded" || !Work.isChangedBy(event.call)) return
  const now = yield* Clock.currentTimeMillis
  yield* Session.update(Work.document, (work) => Work.after(work ?? Work.empty, event, now))
})
