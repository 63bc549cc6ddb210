/** Decides when the collector runs. It never runs for users who do not have Session Orchestrator. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as OrchestratorLink from "../../domain/orchestrator/OrchestratorLink.ts"
import * as OrchestratorSettings from "../../domain/orchestrator/OrchestratorSettings.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import * as OwnCli from "../base/OwnCli.ts"
import type { Listener } from "../sessions/Features.ts"

const isInUse = Effect.gen(function* () {
  if ((yield* Settings.get(OrchestratorSettings.soRoot)) !== "") return true
  const { folders, cwd } = yield* Environment
  const { stat } = yield* Files
  return Boolean((yield* stat(OrchestratorLink.folder(folders.home))) ?? (yield* stat(`${cwd}/.orchestrator`)))
}).pipe(Log.orElse("It is unknown whether Session Orchestrator is in use.", false))

/** True for exactly one caller in each interval. With `mayBegin`, it checks whether the tool has come into use. */
export const claim = Effect.fnUntraced(function* (
  mayBegin: boolean,
): Effect.fn.Return<boolean, never, Environment | Files | Session.Session | Settings.Settings> {
  const now = yield* Clock.currentTimeMillis
  const link = yield* Session.read(OrchestratorLink.document)
  const isWanted = link === undefined ? mayBegin && (yield* isInUse) : OrchestratorLink.claim(link, now)[0]
  if (!isWanted) return false
  return yield* Session.modify(OrchestratorLink.document, (current) => OrchestratorLink.claim(current, now))
})

/** A classic hook must not wait for the collector, so it starts a separate process for it. */
export const observe: Listener = Effect.fnUntraced(function* ({ _tag }) {
  if (_tag === "Ended" || !(yield* claim(_tag === "Started" || _tag === "Prompted"))) return
  const { id, project } = yield* Session.identity
  yield* OwnCli.detach(["refresh-orchestrator", "--", id], { cwd: project })
})
