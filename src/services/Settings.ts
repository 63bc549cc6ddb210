/** The settings, as last read from their files. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Phrase from "../domain/base/Phrase.ts"
import * as GeneralSettings from "../domain/settings/GeneralSettings.ts"
import * as Setting from "../domain/settings/Setting.ts"
import type { SettingList } from "../domain/settings/SettingList.ts"
import * as SettingSources from "../domain/settings/SettingSources.ts"
import { Environment } from "./Environment.ts"
import { Files } from "./Files.ts"
import { Git } from "./Git.ts"

export class Settings extends Context.Service<
  Settings,
  {
    readonly sources: Effect.Effect<SettingSources.Sources>
    /** Reads the files again, for processes that live long. */
    readonly reload: Effect.Effect<void>
  }
>()("watchdeck/Settings") {}

/** The settings of every subject. An entry point provides them, since only it knows all the subjects. */
export class KnownSettings extends Context.Service<KnownSettings, SettingList>()("watchdeck/KnownSettings") {}

export const sources: Effect.Effect<SettingSources.Sources, never, Settings> = Settings.use(
  (settings) => settings.sources,
)

export const get = <A>(setting: Setting.Setting<A>): Effect.Effect<A, never, Settings> =>
  Effect.map(sources, (read) => Setting.resolve(setting, read).value)

export const language: Effect.Effect<Phrase.Language, never, Settings> = Effect.map(sources, (read) =>
  Phrase.language(Setting.resolve(GeneralSettings.language, read).value, read.variables),
)

/** The phrase in the user's language. */
export const say = <A>(phrase: Phrase.Phrase<A>): Effect.Effect<A, never, Settings> =>
  Effect.map(language, (chosen) => phrase[chosen])

/** A JSON file that a person keeps. A missing one has no values. */
export const readSource = (place: string): Effect.Effect<SettingSources.Source, never, Files> =>
  Effect.match(
    Files.use((files) => files.read(place)),
    {
      onSuccess: (text = "") => SettingSources.parse(place, text),
      onFailure: ({ reason }): SettingSources.Source => ({ _tag: "Broken", place, cause: reason, remains: {} }),
    },
  )

/** The settings that apply in `cwd`, which decides which .watchdeck.json is read. */
export const make = Effect.fnUntraced(function* (cwd: string) {
  const { folders, variables } = yield* Environment
  const git = yield* Git
  const withFiles = Effect.provideService(Files, yield* Files)
  let root: string | undefined
  let last: SettingSources.Sources | undefined

  const read = Effect.gen(function* () {
    root ??= (yield* git.checkout(cwd))?.root ?? cwd
    last = {
      variables,
      rows: SettingSources.rowsOf(yield* readSource(`${folders.claude}/settings.json`)),
      user: yield* readSource(`${folders.config}/config.json`),
      repository: yield* readSource(`${root}/.watchdeck.json`),
    }
    return last
  }).pipe(withFiles)

  return Settings.of({
    sources: Effect.suspend(() => (last === undefined ? read : Effect.succeed(last))),
    reload: Effect.asVoid(read),
  })
})
