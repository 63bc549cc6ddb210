/** The settings, as last read from their files. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Phrase from "../domain/messages/Phrase.ts"
import * as General from "../domain/settings/General.ts"
import * as Setting from "../domain/settings/Setting.ts"
import * as Sources from "../domain/settings/Sources.ts"
import { Environment } from "./Environment.ts"
import { Files } from "./Files.ts"
import { Git } from "./Git.ts"

export class Config extends Context.Service<
  Config,
  {
    readonly sources: Effect.Effect<Sources.Sources>
    /** Reads the files again, for processes that live long. */
    readonly reload: Effect.Effect<void>
  }
>()("watchdeck/Config") {}

export const sources: Effect.Effect<Sources.Sources, never, Config> = Config.use((config) => config.sources)

export const get = <A>(setting: Setting.Setting<A>): Effect.Effect<A, never, Config> =>
  Effect.map(sources, (read) => Setting.resolve(setting, read).value)

export const language: Effect.Effect<Phrase.Language, never, Config> = Effect.map(sources, (read) =>
  Phrase.language(Setting.resolve(General.language, read).value, read.variables),
)

/** The phrase in the user's language. */
export const say = <A>(phrase: Phrase.Phrase<A>): Effect.Effect<A, never, Config> =>
  Effect.map(language, (chosen) => phrase[chosen])

/** A JSON file that a person keeps. A missing one has no values. */
export const readSource = (place: string): Effect.Effect<Sources.Source, never, Files> =>
  Effect.match(
    Files.use((files) => files.read(place)),
    {
      onSuccess: (text = "") => Sources.parse(place, text),
      onFailure: ({ reason }): Sources.Source => ({ _tag: "Broken", place, cause: reason, remains: {} }),
    },
  )

/** The settings that hold in `cwd`, which decides whose .watchdeck.json is heard. */
export const make = Effect.fnUntraced(function* (cwd: string) {
  const { folders, variables } = yield* Environment
  const git = yield* Git
  const withFiles = Effect.provideService(Files, yield* Files)
  let root: string | undefined
  let last: Sources.Sources | undefined

  const read = Effect.gen(function* () {
    root ??= (yield* git.checkout(cwd))?.root ?? cwd
    last = {
      variables,
      rows: Sources.rowsOf(yield* readSource(`${folders.claude}/settings.json`)),
      user: yield* readSource(`${folders.config}/config.json`),
      repository: yield* readSource(`${root}/.watchdeck.json`),
    }
    return last
  }).pipe(withFiles)

  return Config.of({
    sources: Effect.suspend(() => (last === undefined ? read : Effect.succeed(last))),
    reload: Effect.asVoid(read),
  })
})
