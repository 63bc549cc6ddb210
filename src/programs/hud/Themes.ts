/** Finds themes: the user's own in the config folder, then the plugin's. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/host/Path.ts"
import * as Theme from "../../domain/hud/Theme.ts"
import * as ThemeFile from "../../domain/hud/ThemeFile.ts"
import * as Say from "../../domain/messages/Hud.ts"
import * as Settings from "../../domain/settings/Hud.ts"
import * as Sources from "../../domain/settings/Sources.ts"
import * as Config from "../../services/Config.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"

export class ThemeError extends Data.TaggedError("ThemeError")<{ readonly message: string }> {}

export const DEFAULT = "default"
/** The theme that has the distribution's name, if there is one. */
export const AUTO = "auto"

export interface Listed {
  readonly name: string
  readonly path: string
  readonly isBuiltIn: boolean
}

export interface Chosen {
  readonly name: string
  readonly theme: Theme.Theme
  /** Why the default stands in for the theme that was asked for. */
  readonly problem?: string
}

const listIn = Effect.fnUntraced(function* (isBuiltIn: boolean) {
  const { folders, pluginRoot } = yield* Environment
  // Claude Code would take files directly in a plugin's themes/ for colour themes of its own.
  const folder = isBuiltIn ? `${pluginRoot}/themes/status-line` : `${folders.config}/themes`
  const entries = yield* Files.use((files) => files.list(folder)).pipe(Effect.orElseSucceed(() => []))
  return entries
    .filter(({ name }) => /^[^.].*\.json$/i.test(name))
    .map(({ name }): Listed => ({
      name: name.slice(0, -".json".length).toLowerCase(),
      path: `${folder}/${name}`,
      isBuiltIn,
    }))
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
})

/** A theme of the user's hides a built-in one of the same name. */
export const list: Effect.Effect<ReadonlyArray<Listed>, never, Environment | Files> = Effect.map(
  Effect.all([listIn(true), listIn(false)]),
  ([builtIn, own]) => [...new Map([...builtIn, ...own].map((listed) => [listed.name, listed])).values()],
)

const unknown = (name: string, known: ReadonlyArray<string>) =>
  Effect.map(Config.say(Say.unknownTheme), (say) => say(name, known.join(", ")))

export const load = Effect.fnUntraced(function* ({
  path,
  isBuiltIn,
}: Listed): Effect.fn.Return<Theme.Theme, ThemeError, Environment | Files | Config.Config> {
  const { home } = (yield* Environment).folders
  const say = yield* Config.say(Say.brokenTheme)
  const broken = (cause: string) => new ThemeError({ message: say(Path.abbreviate(path, home), cause) })
  const file = yield* Files.use((files) => files.read(path, ThemeFile.MAX_BYTES)).pipe(
    Effect.mapError(({ reason }) => reason),
    Effect.flatMap((text) =>
      text === undefined ? Effect.fail("it is missing") : Effect.fromResult(ThemeFile.decode(text)),
    ),
    Effect.mapError(broken),
  )
  if (isBuiltIn || file.extends === undefined) return ThemeFile.over(Theme.BASE, file)
  const parents = yield* listIn(true)
  const parent = parents.find(({ name }) => name === file.extends)
  if (parent === undefined)
    return yield* broken(
      yield* unknown(
        file.extends,
        parents.map(({ name }) => name),
      ),
    )
  return ThemeFile.over(yield* load(parent), file)
})

/** `system` is the distribution's id, for `auto`. */
export const find = Effect.fnUntraced(function* (wanted: string, system: string) {
  const all = yield* list
  const named = (name: string) => all.find((listed) => listed.name === name)
  const name = wanted.trim().toLowerCase()
  const listed = name === AUTO ? (named(system) ?? named(DEFAULT)) : named(name)
  if (listed === undefined)
    return yield* new ThemeError({ message: yield* unknown(wanted, [AUTO, ...all.map((it) => it.name)]) })
  const chosen: Chosen = { name: listed.name, theme: yield* load(listed) }
  return chosen
})

/** oh-my-claude's choice, if it names a theme that is here too. */
const inherited = Effect.gen(function* () {
  const { claude, home } = (yield* Environment).folders
  for (const folder of new Set([claude, `${home}/.claude`])) {
    const name = Sources.lookUp(yield* Config.readSource(`${folder}/oh-my-claude/config.json`), ["theme"])
    if (typeof name !== "string") continue
    return [AUTO, ...(yield* list).map((listed) => listed.name)].find((known) => known === name.trim().toLowerCase())
  }
  return undefined
})

/** The name that the settings ask for. */
export const configured: Effect.Effect<string, never, Environment | Files | Config.Config> = Effect.gen(function* () {
  const { value, origin } = Settings.theme.resolve(yield* Config.Config.use((config) => config.sources))
  return origin === "default" ? ((yield* inherited) ?? value) : value
})

export const withIcons = (theme: Theme.Theme): Effect.Effect<Theme.Theme, never, Config.Config> =>
  Effect.map(Config.get(Settings.icons), (icons) => (icons === "theme" ? theme : { ...theme, icons }))

/** Always gives a theme to draw with. */
export const choose = Effect.fnUntraced(function* (wanted: string | undefined, system: string) {
  const chosen = yield* Effect.catch(find(wanted ?? (yield* configured), system), ({ message }) =>
    find(DEFAULT, system).pipe(
      Effect.orElseSucceed(() => ({ name: DEFAULT, theme: Theme.BASE })),
      Effect.map((fallback): Chosen => ({ ...fallback, problem: message })),
    ),
  )
  return { ...chosen, theme: yield* withIcons(chosen.theme) }
})
