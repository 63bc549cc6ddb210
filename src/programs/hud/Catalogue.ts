/** `watchdeck theme`: lists, previews and sets themes. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Sample from "../../domain/hud/Sample.ts"
import * as StatusLine from "../../domain/hud/StatusLine.ts"
import { foldName, type Tier } from "../../domain/hud/Theme.ts"
import * as ThemeFile from "../../domain/hud/ThemeFile.ts"
import type { Depth } from "../../domain/screen/Colour.ts"
import * as Line from "../../domain/screen/Line.ts"
import * as Settings from "../../domain/settings/Hud.ts"
import * as Setting from "../../domain/settings/Setting.ts"
import * as Config from "../../services/Config.ts"
import { Files } from "../../services/Files.ts"
import * as Write from "../config/Write.ts"
import * as Computer from "./Computer.ts"
import * as Themes from "./Themes.ts"

export interface Entry {
  readonly name: string
  readonly description: string
  readonly icons: Tier | null
  readonly current: boolean
  /** Null for a built-in theme. */
  readonly path: string | null
  /** Why the theme cannot be used. */
  readonly problem: string | null
}

/** Every theme, the one that `auto` has picked, and why the configured one is not in use, if it is not. */
export const list = Effect.gen(function* () {
  const chosen = yield* Themes.choose()
  const entries = yield* Effect.forEach(yield* Themes.index, ([name, path]) =>
    Effect.map(Effect.result(Themes.find(name)), (loaded): Entry => {
      const { description = "", icons = null } = Result.getOrUndefined(loaded)?.theme ?? {}
      const problem = Result.isFailure(loaded) ? loaded.failure.message : null
      return { name, description, icons, current: name === chosen.name, path, problem }
    }),
  )
  return { entries, problem: chosen.problem, picked: chosen.isAuto ? chosen.name : undefined }
})

/** The theme on a sample session, under its name. */
export const preview = Effect.fnUntraced(function* (wanted: string, columns: number, depth: Depth) {
  const machine = yield* Computer.identify
  const { name, theme } = yield* Themes.find(wanted)
  const look = { theme: StatusLine.within(depth, theme), language: yield* Config.language }
  const heading = [Line.span(name, { bold: true }), Line.span(`  ${theme.description}`, { dim: true })]
  return [Line.truncate(heading, columns), ...StatusLine.render({ ...Sample.facts(), machine }, look, columns)]
})

/** A sentence for each of the user's theme files that has keys without effect. */
export const remarks = Effect.gen(function* () {
  const paths = [...(yield* Themes.index).values()].filter((path) => path !== null)
  const found = yield* Effect.forEach(paths, (path) =>
    Files.use((files) => files.read(path, ThemeFile.MAX_BYTES)).pipe(
      Effect.match({ onSuccess: (text = "") => ThemeFile.ignoredKeys(text), onFailure: () => [] }),
      Effect.map((keys) => (keys.length === 0 ? [] : [`${path} has keys without effect: ${keys.join(", ")}`])),
    ),
  )
  return found.flat()
})

/** Refuses a theme that does not load. Gives the variable that outranks the setting, if one does. */
export const set = Effect.fnUntraced(function* (wanted: string) {
  const found = yield* Themes.find(wanted)
  const name = foldName(wanted)
  yield* Write.set(Settings.theme, name)
  const { value, origin } = Setting.resolve(Settings.theme, yield* Config.sources)
  return {
    name,
    picked: found.isAuto ? found.name : undefined,
    icons: found.theme.icons,
    overriddenBy: value === name ? undefined : origin,
  }
})
