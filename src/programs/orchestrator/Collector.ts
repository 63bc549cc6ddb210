/** Runs Session Orchestrator's collector once, and shows the result. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { hostId } from "../../domain/claude/Identity.ts"
import * as CollectorOutput from "../../domain/orchestrator/CollectorOutput.ts"
import * as OrchestratorLink from "../../domain/orchestrator/OrchestratorLink.ts"
import * as OrchestratorMessages from "../../domain/orchestrator/OrchestratorMessages.ts"
import * as OrchestratorSettings from "../../domain/orchestrator/OrchestratorSettings.ts"
import * as OrchestratorView from "../../domain/orchestrator/OrchestratorView.ts"
import type { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import * as Notices from "../sessions/Notices.ts"
import * as CollectorSearch from "./CollectorSearch.ts"

const TIMEOUT_MS = 3000
const UNKNOWN_FLAG = 2

type Snapshot = CollectorOutput.CollectorOutput | undefined

const collect = Effect.fnUntraced(function* (link: OrchestratorLink.OrchestratorLink) {
  const collector = yield* CollectorSearch.find
  if (collector === undefined) return yield* Effect.fail("not-configured")
  const { id: own, project } = yield* Session.identity
  const id = hostId(own)
  const processes = yield* Processes
  const run = (...more: ReadonlyArray<string>) =>
    processes.run(["node", collector, "--json", "--repo-root", project, ...more], { timeoutMs: TIMEOUT_MS }).pipe(
      Effect.tapError((error) => Effect.logWarning("The collector did not run.", error)),
      Effect.mapError(() => "refresh-failed"),
    )
  const sendsId = OrchestratorLink.maySend(link, id)
  const first = yield* sendsId ? run("--session-id", id) : run()
  const isOlder = sendsId && first.exitCode === UNKNOWN_FLAG
  if (isOlder)
    yield* Session.update(OrchestratorLink.document, (current) => current && { ...current, sendsSessionId: false })
  const { exitCode, stdout } = isOlder ? yield* run() : first
  if (exitCode !== 0) return yield* Effect.fail("collector-failed")
  return CollectorOutput.parse(stdout) ?? (yield* Effect.fail("invalid-snapshot"))
})

const scopesOf = Effect.fnUntraced(function* (snapshot: Snapshot) {
  const spelled = snapshot?.repo?.root
  if (snapshot === undefined || !spelled) return []
  const files = yield* Files
  const real = yield* files.realPath(spelled).pipe(Log.orElseQuietly("The repository's real path is unknown.", spelled))
  return CollectorOutput.scopes(snapshot, real ?? spelled, spelled)
})

const post = (key: string, slot: "orchestrator" | "warning", text: string | undefined) =>
  Notices.post(key, text === undefined ? undefined : { slot, text })

const show = Effect.fnUntraced(function* (snapshot: Snapshot, problems: ReadonlyArray<string>) {
  const language = yield* Settings.language
  const view = OrchestratorView.make(snapshot, problems, language)
  const setting = problems.includes("not-configured") ? yield* Settings.get(OrchestratorSettings.soRoot) : ""
  const warnings =
    setting === "" ? view.warnings : [OrchestratorMessages.wrongRoot[language](setting), ...view.warnings]
  const { full, short, least } = OrchestratorLink.SEGMENT_KEY
  yield* post(full, "orchestrator", view.line)
  yield* post(short, "orchestrator", view.brief)
  yield* post(least, "orchestrator", view.wave)
  yield* post(OrchestratorLink.WARNING_KEY, "warning", warnings.length > 0 ? `SO: ${warnings.join(" · ")}` : undefined)
  yield* SessionUi.use((ui) => ui.redraw)
})

/** After a failure the last snapshot stays. */
export const refresh: Effect.Effect<
  void,
  never,
  Environment | Files | Processes | Session.Session | SessionUi | Settings.Settings | State
> = Effect.gen(function* () {
  const link = yield* Session.read(OrchestratorLink.document)
  if (link === undefined) return
  const collected = yield* Effect.result(collect(link))
  const whole = Result.getOrElse(collected, () => link.snapshot)
  const problems = Result.isFailure(collected) ? [collected.failure] : []
  const snapshot = CollectorOutput.decode(whole)
  const scopes = yield* scopesOf(snapshot)
  yield* Session.update(
    OrchestratorLink.document,
    (current) => current && { ...current, ...(whole && { snapshot: whole }), problems, scopes },
  )
  const ids = snapshot?.peers.flatMap((peer) => peer.session_id ?? []) ?? []
  yield* Session.update(OrchestratorLink.peersDocument, () => ({ ids }))
  yield* show(snapshot, problems)
})
