import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Gauge from "../../domain/hud/Gauge.ts"
import * as HandoffKey from "../../domain/hud/HandoffKey.ts"
import * as Work from "../../domain/hud/Work.ts"
import * as Link from "../../domain/orchestrator/Link.ts"
import * as Notice from "../../domain/session/Notice.ts"
import * as Session from "../../services/Session.ts"
import type { Listener } from "../session/Listener.ts"
import * as Notices from "../session/Notices.ts"

/** It looks before each rare change, since a change takes a lock. */
const openTurn = Effect.gen(function* () {
  yield* Session.update(Gauge.document, (gauge) => gauge && Gauge.openTurn(gauge))
  if ((yield* Session.read(Notice.document))?.notices[HandoffKey.SAVED])
    yield* Notices.post(HandoffKey.SAVED, undefined)
  if ((yield* Session.read(Link.document)) === undefined) return
  const promptedAt = yield* Clock.currentTimeMillis
  yield* Session.update(Link.document, (link) => link && { ...link, promptedAt })
})

export const observe: Listener = Effect.fnUntraced(function* (event) {
  if (event._tag === "Prompted") yield* openTurn
  if (event._tag !== "ToolEnded" || !Work.isChangedBy(event.call)) return
  const now = yield* Clock.currentTimeMillis
  yield* Session.update(Work.document, (work) => Work.after(work ?? Work.empty, event, now))
})
