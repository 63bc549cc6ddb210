/** Updates what the status line shows when a prompt is sent or a tool call ends. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as OrchestratorLink from "../../domain/orchestrator/OrchestratorLink.ts"
import * as Notice from "../../domain/sessions/Notice.ts"
import * as ContextGauge from "../../domain/status-line/ContextGauge.ts"
import * as HandoffKey from "../../domain/status-line/HandoffKey.ts"
import * as Work from "../../domain/status-line/Work.ts"
import * as Session from "../../services/Session.ts"
import type { Listener } from "../sessions/Features.ts"
import * as Notices from "../sessions/Notices.ts"

/** Changes are rare and take a lock, so it first reads to see whether one is needed. */
const openTurn = Effect.gen(function* () {
  yield* Session.update(ContextGauge.document, (gauge) => gauge && ContextGauge.openTurn(gauge))
  if ((yield* Session.read(Notice.document))?.notices[HandoffKey.SAVED])
    yield* Notices.post(HandoffKey.SAVED, undefined)
  if ((yield* Session.read(OrchestratorLink.document)) === undefined) return
  const promptedAt = yield* Clock.currentTimeMillis
  yield* Session.update(OrchestratorLink.document, (link) => link && { ...link, promptedAt })
})

export const observe: Listener = Effect.fnUntraced(function* (event) {
  if (event._tag === "Prompted") yield* openTurn
  if (event._tag !== "ToolEnded" || !Work.isChangedBy(event.call)) return
  const now = yield* Clock.currentTimeMillis
  yield* Session.update(Work.document, (work) => Work.after(work ?? Work.empty, event, now))
})
