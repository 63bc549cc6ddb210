/** Decides when Session Orchestrator is asked. For those who do not use it, that is never. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Link from "../../domain/orchestrator/Link.ts"
import * as Settings from "../../domain/settings/Orchestrator.ts"
import * as Config from "../../services/Config.ts"
import type { InSession } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"
import * as Cli from "../session/Cli.ts"
import type { Listener } from "../session/Listener.ts"
import * as Log from "../../services/Log.ts"

const isInUse = Effect.gen(function* () {
  if ((yield* Config.get(Settings.soRoot)) !== "") return true
  const { folders, cwd } = yield* Environment
  const files = yield* Files
  return ((yield* files.stat(Link.folder(folders.home))) ?? (yield* files.stat(`${cwd}/.orchestrator`))) !== undefined
}).pipe(Log.orElse("It is unknown whether Session Orchestrator is in use.", false))

/** True for exactly one caller in each interval. `mayBegin` says whether to look for first signs of use. */
export const claim = Effect.fnUntraced(function* (mayBegin: boolean): Effect.fn.Return<boolean, never, InSession> {
  const now = yield* Clock.currentTimeMillis
  const link = yield* Session.read(Link.document)
  const isWanted = link === undefined ? mayBegin && (yield* isInUse) : Link.claim(link, now)[0]
  return isWanted && (yield* Session.modify(Link.document, (current) => Link.claim(current, now)))
})

/** A classic hook may not wait for the collector, so it leaves that to a process of its own. */
export const observe: Listener = Effect.fnUntraced(function* ({ _tag }) {
  if (_tag === "Ended" || !(yield* claim(_tag === "Started" || _tag === "Prompted"))) return
  const { id, project } = yield* Session.identity
  yield* Cli.detach(["refresh-orchestrator", "--", id], { cwd: project })
})
