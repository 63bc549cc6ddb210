/** Finds Session Orchestrator's collector, by the cheapest means first. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Path from "../../domain/host/Path.ts"
import * as Link from "../../domain/orchestrator/Link.ts"
import * as Listing from "../../domain/orchestrator/Listing.ts"
import * as Settings from "../../domain/settings/Orchestrator.ts"
import * as Text from "../../domain/text/Text.ts"
import * as Time from "../../domain/text/Time.ts"
import * as Config from "../../services/Config.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import { Processes } from "../../services/Processes.ts"
import { State } from "../../services/State.ts"
import * as Log from "../../services/Log.ts"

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
  const settings = yield* Config.readSource(`${(yield* Environment).folders.claude}/settings.json`)
  return settings._tag === "Read" ? Listing.soHudRoot(settings.values) : undefined
})

const registered = Effect.gen(function* () {
  const { home } = (yield* Environment).folders
  const text = yield* Files.use((files) => files.read(`${Link.folder(home)}/hud/so-root`))
  return Text.withoutBom(text ?? "").trim()
}).pipe(Log.orElseQuietly("Session Orchestrator could not be looked for.", undefined))

const listed = Processes.use((processes) =>
  processes.run(["claude", "plugin", "list", "--json"], { timeoutMs: 3000 }),
).pipe(
  Effect.map(({ stdout }) => Listing.installPath(stdout)),
  Log.orElseQuietly("The plugins could not be listed.", undefined),
)

export const findCollector: Effect.Effect<string | undefined, never, Core> = Effect.gen(function* () {
  const state = yield* State
  const now = yield* Clock.currentTimeMillis
  const cache = (yield* state.load(CACHE, Cache)) ?? { root: null, listedAt: -LISTING_INTERVAL_MS }
  const setting = Path.expand(yield* Config.get(Settings.soRoot), (yield* Environment).folders.home)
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
