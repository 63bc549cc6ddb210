/** Finds Session Orchestrator's collector, trying the cheapest ways first. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import * as OrchestratorLink from "../../domain/orchestrator/OrchestratorLink.ts"
import * as OrchestratorRoot from "../../domain/orchestrator/OrchestratorRoot.ts"
import * as OrchestratorSettings from "../../domain/orchestrator/OrchestratorSettings.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { Processes } from "../../services/Processes.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as SearchPath from "../base/SearchPath.ts"

const CACHE = "orchestrator-root.json"
const LISTING_INTERVAL_MS = 5 * Time.MINUTE

const Cache = Schema.Struct({ root: Schema.NullOr(Schema.String), listedAt: Schema.Finite })

const collectorIn = (root: string): string => Path.join(root, "scripts/so-hud.mjs")

/** An update of the plugin removes its old folder, so every root is checked. */
const checked = Effect.fnUntraced(
  function* (root: string | null | undefined) {
    if (!root || !Path.isAbsolute(root)) return undefined
    return (yield* Files.use((files) => files.stat(collectorIn(root)))) && root
  },
  Log.orElseQuietly("A possible folder of Session Orchestrator could not be read.", undefined),
)

/** The folder that the user has set for so-hud. */
const inherited = Effect.gen(function* () {
  const settings = yield* Settings.readSource(`${(yield* Environment).folders.claude}/settings.json`)
  return settings._tag === "Read" ? OrchestratorRoot.soHudRoot(settings.values) : undefined
})

const registered = Effect.gen(function* () {
  const { home } = (yield* Environment).folders
  const text = yield* Files.use((files) => files.read(`${OrchestratorLink.folder(home)}/hud/so-root`))
  return (text ?? "").trim()
}).pipe(Log.orElseQuietly("Session Orchestrator could not be looked for.", undefined))

const listed = SearchPath.program("claude").pipe(
  Effect.flatMap((claude) =>
    Processes.use(({ run }) => run([claude, "plugin", "list", "--json"], { timeoutMs: 3000 })),
  ),
  Effect.map(({ stdout }) => OrchestratorRoot.installPath(stdout)),
  Log.orElseQuietly("The plugins could not be listed.", undefined),
)

export const find: Effect.Effect<
  string | undefined,
  never,
  Environment | Files | Processes | Settings.Settings | State
> = Effect.gen(function* () {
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
      .pipe(Log.ignore("Session Orchestrator's folder was not saved."))
  return root && collectorIn(root)
})
