/** Asks the collector once, and shows what it said. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Say from "../../domain/messages/Orchestrator.ts"
import * as Link from "../../domain/orchestrator/Link.ts"
import * as NoticeKey from "../../domain/orchestrator/NoticeKey.ts"
import * as Peers from "../../domain/orchestrator/Peers.ts"
import * as Snapshot from "../../domain/orchestrator/Snapshot.ts"
import * as View from "../../domain/orchestrator/View.ts"
import * as Settings from "../../domain/settings/Orchestrator.ts"
import * as Config from "../../services/Config.ts"
import type { InSession } from "../../services/Core.ts"
import { Files } from "../../services/Files.ts"
import { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import { Surface } from "../../services/Surface.ts"
import * as Notices from "../session/Notices.ts"
import * as Root from "./Root.ts"
import { hostId } from "../../domain/session/Identity.ts"
import * as Log from "../../services/Log.ts"

const TIMEOUT_MS = 3000
const UNKNOWN_FLAG = 2

const collect = Effect.fnUntraced(function* (link: Link.Link) {
  const collector = yield* Root.findCollector
  if (collector === undefined) return yield* Effect.fail("not-configured")
  const { id: own, project } = yield* Session.identity
  const id = hostId(own)
  const run = (...more: ReadonlyArray<string>) =>
    Processes.use((processes) =>
      processes.run(["node", collector, "--json", "--repo-root", project, ...more], { timeoutMs: TIMEOUT_MS }),
    ).pipe(
      Effect.tapError((error) => Effect.logWarning("The collector did not run.", error)),
      Effect.mapError(() => "refresh-failed"),
    )
  const sendsId = Link.maySend(link, id)
  const first = yield* sendsId ? run("--session-id", id) : run()
  const isOlder = sendsId && first.exitCode === UNKNOWN_FLAG
  if (isOlder) yield* Session.update(Link.document, (current) => current && { ...current, sendsSessionId: false })
  const { exitCode, stdout } = isOlder ? yield* run() : first
  if (exitCode !== 0) return yield* Effect.fail("collector-failed")
  return Snapshot.parse(stdout) ?? (yield* Effect.fail("invalid-snapshot"))
})

const scopesOf = Effect.fnUntraced(function* (snapshot: Snapshot.Snapshot | undefined) {
  const spelled = snapshot?.repo?.root
  if (snapshot === undefined || !spelled) return []
  const real = yield* Files.use((files) =>
    files.realPath(spelled).pipe(Log.orElseQuietly("The real path of the repository is unknown.", undefined)),
  )
  return Snapshot.scopes(snapshot, real ?? spelled, spelled)
})

const show = Effect.fnUntraced(function* (snapshot: Snapshot.Snapshot | undefined, problems: ReadonlyArray<string>) {
  const language = yield* Config.language
  const view = View.make(snapshot, problems, language)
  const setting = problems.includes("not-configured") ? yield* Config.get(Settings.soRoot) : ""
  const warnings = setting === "" ? view.warnings : [Say.wrongRoot[language](setting), ...view.warnings]
  yield* Notices.post(NoticeKey.SEGMENT.full, { slot: "orchestrator", text: view.line })
  yield* Notices.post(NoticeKey.SEGMENT.short, { slot: "orchestrator", text: view.brief })
  yield* Notices.post(
    NoticeKey.SEGMENT.least,
    view.wave === undefined ? undefined : { slot: "orchestrator", text: view.wave },
  )
  yield* Notices.post(
    NoticeKey.WARNING,
    warnings.length === 0 ? undefined : { slot: "warning", text: `SO: ${warnings.join(" · ")}` },
  )
  yield* Surface.use((surface) => surface.redraw)
})

/** After a failure the last snapshot stays. */
export const run: Effect.Effect<void, never, InSession> = Effect.gen(function* () {
  const link = yield* Session.read(Link.document)
  if (link === undefined) return
  const collected = yield* Effect.result(collect(link))
  const whole = Result.getOrElse(collected, () => link.snapshot)
  const problems = Result.isFailure(collected) ? [collected.failure] : []
  const snapshot = Snapshot.decode(whole)
  const scopes = yield* scopesOf(snapshot)
  yield* Session.update(
    Link.document,
    (current) => current && { ...current, ...(whole && { snapshot: whole }), problems, scopes },
  )
  yield* Session.update(Peers.document, () => ({ ids: snapshot?.peers.map((peer) => peer.session_id) ?? [] }))
  yield* show(snapshot, problems)
})
