/** Asks the collector once, and shows what it said. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import { hostId } from "../../domain/claude/Identity.ts"
import * as CollectorOutput from "../../domain/orchestrator/CollectorOutput.ts"
import * as OrchestratorLink from "../../domain/orchestrator/OrchestratorLink.ts"
import * as OrchestratorMessages from "../../domain/orchestrator/OrchestratorMessages.ts"
import * as OrchestratorSettings from "../../domain/orchestrator/OrchestratorSettings.ts"
import * as OrchestratorView from "../../domain/orchestrator/OrchestratorView.ts"
import type { InSession, Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as Notices from "../sessions/Notices.ts"

const TIMEOUT_MS = 3000
const UNKNOWN_FLAG = 2

const collect = Effect.fnUntraced(function* (link: OrchestratorLink.OrchestratorLink) {
  const collector = yield* findCollector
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
  const sendsId = OrchestratorLink.maySend(link, id)
  const first = yield* sendsId ? run("--session-id", id) : run()
  const isOlder = sendsId && first.exitCode === UNKNOWN_FLAG
  if (isOlder)
    yield* Session.update(OrchestratorLink.document, (current) => current && { ...current, sendsSessionId: false })
  const { exitCode, stdout } = isOlder ? yield* run() : first
  if (exitCode !== 0) return yield* Effect.fail("collector-failed")
  return CollectorOutput.parse(stdout) ?? (yield* Effect.fail("invalid-snapshot"))
})

const scopesOf = Effect.fnUntraced(function* (snapshot: CollectorOutput.CollectorOutput | undefined) {
  const spelled = snapshot?.repo?.root
  if (snapshot === undefined || !spelled) return []
  const real = yield* Files.use((files) =>
    files.realPath(spelled).pipe(Log.orElseQuietly("The real path of the repository is unknown.", undefined)),
  )
  return CollectorOutput.scopes(snapshot, real ?? spelled, spelled)
})

const show = Effect.fnUntraced(function* (
  snapshot: CollectorOutput.CollectorOutput | undefined,
  problems: ReadonlyArray<string>,
) {
  const language = yield* Settings.language
  const view = OrchestratorView.make(snapshot, problems, language)
  const setting = problems.includes("not-configured") ? yield* Settings.get(OrchestratorSettings.soRoot) : ""
  const warnings =
    setting === "" ? view.warnings : [OrchestratorMessages.wrongRoot[language](setting), ...view.warnings]
  yield* Notices.post(OrchestratorLink.SEGMENT_KEY.full, { slot: "orchestrator", text: view.line })
  yield* Notices.post(OrchestratorLink.SEGMENT_KEY.short, { slot: "orchestrator", text: view.brief })
  yield* Notices.post(
    OrchestratorLink.SEGMENT_KEY.least,
    view.wave === undefined ? undefined : { slot: "orchestrator", text: view.wave },
  )
  yield* Notices.post(
    OrchestratorLink.WARNING_KEY,
    warnings.length === 0 ? undefined : { slot: "warning", text: `SO: ${warnings.join(" · ")}` },
  )
  yield* SessionUi.use((surface) => surface.redraw)
})

/** After a failure the last snapshot stays. */
export const refresh: Effect.Effect<void, never, InSession> = Effect.gen(function* () {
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
  yield* Session.update(OrchestratorLink.peersDocument, () => ({
    ids: snapshot?.peers.map((peer) => peer.session_id) ?? [],
  }))
  yield* show(snapshot, problems)
})

// Finds Session Orchestrator's collector, by the cheapest means first.

const CACHE = "orchestrator-root.json"
const LISTING_INTERVAL_MS = 5 * Time.MINUTE

const Cache = Schema.Struct({ root: Schema.NullOr(Schema.String), listedAt: Schema.Finite })

const collectorIn = (root: string): string => Path.join(root, "scripts/so-hud.mjs")

/** An update of the plugin removes its old folder, so every root is checked. */
const checked = Effect.fnUntraced(
  function* (root: string | null | undefined) {
    return root && Path.isAbsolute(root) && (yield* Files.use((files) => files.stat(collectorIn(root))))
      ? root
      : undefined
  },
  Log.orElseQuietly("A place of Session Orchestrator could not be read.", undefined),
)

/** What the user has told so-hud. */
const inherited = Effect.gen(function* () {
  const settings = yield* Settings.readSource(`${(yield* Environment).folders.claude}/settings.json`)
  return settings._tag === "Read" ? OrchestratorLink.soHudRoot(settings.values) : undefined
})

const registered = Effect.gen(function* () {
  const { home } = (yield* Environment).folders
  const text = yield* Files.use((files) => files.read(`${OrchestratorLink.folder(home)}/hud/so-root`))
  return (text ?? "").trim()
}).pipe(Log.orElseQuietly("Session Orchestrator could not be looked for.", undefined))

const listed = Processes.use((processes) =>
  processes.run(["claude", "plugin", "list", "--json"], { timeoutMs: 3000 }),
).pipe(
  Effect.map(({ stdout }) => OrchestratorLink.installPath(stdout)),
  Log.orElseQuietly("The plugins could not be listed.", undefined),
)

export const findCollector: Effect.Effect<string | undefined, never, Core> = Effect.gen(function* () {
  const state = yield* State
  const now = yield* Clock.currentTimeMillis
  const cache = (yield* state.load(CACHE, Cache)) ?? { root: null, listedAt: -LISTING_INTERVAL_MS }
  const setting = Path.expand(yield* Settings.get(OrchestratorSettings.soRoot), (yield* Environment).folders.home)
  const known = setting
    ? yield* checked(setting)
    : ((yield* checked(yield* inherited)) ?? (yield* checked(cache.root)) ?? (yield* checked(yield* registered)))
  const mayList = !setting && known === undefined && Math.abs(now - cache.listedAt) >= LISTING_INTERVAL_MS
  const root = mayList ? yield* checked(yield* listed) : known
  if (mayList || (root !== undefined && root !== cache.root))
    yield* state
      .save(CACHE, { root: root ?? null, listedAt: mayList ? now : cache.listedAt })
      .pipe(Log.ignore("The place of Session Orchestrator was not saved."))
  return root && collectorIn(root)
})
