/** Finds themes: the user's own in the config folder, then the built-in ones. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Setting from "../../domain/settings/Setting.ts"
import * as SettingSources from "../../domain/settings/SettingSources.ts"
import * as BuiltInThemes from "../../domain/status-line/BuiltInThemes.ts"
import * as StatusMessages from "../../domain/status-line/StatusMessages.ts"
import * as StatusSettings from "../../domain/status-line/StatusSettings.ts"
import { foldName, type Theme } from "../../domain/status-line/Theme.ts"
import * as ThemeFile from "../../domain/status-line/ThemeFile.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import type { Processes } from "../../services/Processes.ts"
import * as Settings from "../../services/Settings.ts"
import * as ThisComputer from "./ThisComputer.ts"

export class ThemeError extends Data.TaggedError("ThemeError")<{ readonly theme: string; readonly message: string }> {}

const DEFAULT = StatusSettings.theme.default
/** The theme that has the distribution's name, if there is one. */
const AUTO = "auto"

export interface Chosen {
  readonly name: string
  readonly theme: Theme
  /** `auto` was asked for, and picked this one. */
  readonly isAuto?: boolean
  /** Why the default theme is used in place of the requested one. */
  readonly problem?: string
}

/** The path of each theme by its name, or null for a built-in one. A file overrides a built-in theme of its name. */
export const index = Effect.gen(function* () {
  const folder = `${(yield* Environment).folders.config}/themes`
  const entries = yield* Files.use((files) => files.list(folder)).pipe(
    Log.orElse("Your themes could not be listed.", []),
  )
  const own = entries.map(({ name }) => name).filter((name) => /^[^.].*\.json$/i.test(name))
  return new Map<string, string | null>([
    ...BuiltInThemes.NAMES.map((name) => [name, null] as const),
    ...own.toSorted().map((file) => [file.slice(0, -".json".length).toLowerCase(), `${folder}/${file}`] as const),
  ])
})

const read = Effect.fnUntraced(function* (theme: string, path: string) {
  const { home } = (yield* Environment).folders
  const language = yield* Settings.language
  return yield* Files.use((files) => files.read(path, ThemeFile.MAX_BYTES)).pipe(
    Effect.mapError(({ reason }) => ThemeFile.unreadable(reason)),
    Effect.flatMap((text) =>
      text === undefined ? Effect.fail(ThemeFile.unreadable("is missing")) : Effect.fromResult(ThemeFile.decode(text)),
    ),
    Effect.mapError(
      (fault) => new ThemeError({ theme, message: ThemeFile.describe(fault, Path.abbreviate(path, home), language) }),
    ),
  )
})

const withIcons = (theme: Theme): Effect.Effect<Theme, never, Settings.Settings> =>
  Effect.map(Settings.get(StatusSettings.icons), (icons) => (icons === "theme" ? theme : { ...theme, icons }))

export const find = Effect.fnUntraced(function* (
  wanted: string,
): Effect.fn.Return<Chosen, ThemeError, Environment | Files | Processes | Settings.Settings> {
  const known = yield* index
  const isAuto = foldName(wanted) === AUTO
  const match = isAuto ? [(yield* ThisComputer.identify).id, DEFAULT] : [foldName(wanted)]
  const name = match.find((one) => known.has(one))
  if (name === undefined) {
    const say = yield* Settings.say(StatusMessages.unknownTheme)
    return yield* new ThemeError({ theme: wanted, message: say(wanted, [AUTO, ...known.keys()].join(", ")) })
  }
  const path = known.get(name)
  const theme = yield* withIcons(path ? yield* read(name, path) : BuiltInThemes.get(name))
  return { name, isAuto, theme }
})

/** oh-my-claude's choice, if it names a theme that is here too. */
const inherited = Effect.gen(function* () {
  const { claude, home } = (yield* Environment).folders
  for (const folder of new Set([claude, `${home}/.claude`])) {
    const name = SettingSources.lookUp(yield* Settings.readSource(`${folder}/oh-my-claude/config.json`), ["theme"])
    if (typeof name === "string")
      return foldName(name) === AUTO || (yield* index).has(foldName(name)) ? name : undefined
  }
  return undefined
})

const configured = Effect.gen(function* () {
  const { value, origin } = Setting.resolve(StatusSettings.theme, yield* Settings.sources)
  return origin === "default" ? ((yield* inherited) ?? value) : value
})

/** The wanted theme, or else the configured one. Always gives a theme to draw with. */
export const choose = Effect.fnUntraced(function* (wanted?: string) {
  return yield* Effect.catch(find(wanted ?? (yield* configured)), ({ message }) =>
    Effect.map(withIcons(BuiltInThemes.get(DEFAULT)), (theme): Chosen => ({ name: DEFAULT, theme, problem: message })),
  )
})
