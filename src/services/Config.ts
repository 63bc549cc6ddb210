/** The settings, as last read from their files. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Ref from "effect/Ref"
import * as Phrase from "../domain/messages/Phrase.ts"
import * as General from "../domain/settings/General.ts"
import type { Setting } from "../domain/settings/Setting.ts"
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

export const get = <A>(setting: Setting<A>): Effect.Effect<A, never, Config> =>
  Config.use((config) => Effect.map(config.sources, (sources) => setting.resolve(sources).value))

export const language: Effect.Effect<Phrase.Language, never, Config> = Config.use((config) =>
  Effect.map(config.sources, (sources) => Phrase.language(General.language.resolve(sources).value, sources.variables)),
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
  const last = yield* Ref.make<Sources.Sources | undefined>(undefined)

  const root = yield* Effect.cached(Effect.map(git.checkout(cwd), (checkout) => checkout?.root ?? cwd))

  const read = Effect.gen(function* () {
    const sources = {
      variables,
      rows: Sources.rowsOf(yield* readSource(`${folders.claude}/settings.json`)),
      user: yield* readSource(`${folders.config}/config.json`),
      repository: yield* readSource(`${yield* root}/.watchdeck.json`),
    }
    yield* Ref.set(last, sources)
    return sources
  }).pipe(withFiles)

  return Config.of({
    sources: Effect.flatMap(Ref.get(last), (sources) => (sources === undefined ? read : Effect.succeed(sources))),
    reload: Effect.asVoid(read),
  })
})

export const layer: Layer.Layer<Config, never, Environment | Files | Git> = Layer.effect(
  Config,
  Environment.use(({ cwd }) => make(cwd)),
)
