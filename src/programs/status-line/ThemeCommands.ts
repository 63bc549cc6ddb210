/** `watchdeck theme`: lists, previews and sets themes. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { Depth } from "../../domain/base/Colour.ts"
import * as Line from "../../domain/base/Line.ts"
import * as Setting from "../../domain/settings/Setting.ts"
import * as StatusFacts from "../../domain/status-line/StatusFacts.ts"
import * as StatusLine from "../../domain/status-line/StatusLine.ts"
import * as StatusSettings from "../../domain/status-line/StatusSettings.ts"
import { foldName, type Tier } from "../../domain/status-line/Theme.ts"
import * as ThemeFile from "../../domain/status-line/ThemeFile.ts"
import { Files } from "../../services/Files.ts"
import * as Settings from "../../services/Settings.ts"
import * as SettingsFile from "../settings/SettingsFile.ts"
import * as Themes from "./Themes.ts"
import * as ThisComputer from "./ThisComputer.ts"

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
  const machine = yield* ThisComputer.identify
  const { name, theme } = yield* Themes.find(wanted)
  const look = { theme: StatusLine.within(depth, theme), language: yield* Settings.language }
  const heading = [Line.span(name, { bold: true }), Line.span(`  ${theme.description}`, { dim: true })]
  return [Line.truncate(heading, columns), ...StatusLine.render({ ...StatusFacts.sample(), machine }, look, columns)]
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
  yield* SettingsFile.set(StatusSettings.theme, name)
  const { value, origin } = Setting.resolve(StatusSettings.theme, yield* Settings.sources)
  return {
    name,
    picked: found.isAuto ? found.name : undefined,
    icons: found.theme.icons,
    overriddenBy: value === name ? undefined : origin,
  }
})
