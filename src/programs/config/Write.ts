/** Changes a setting in config.json, and in the `/config` row that would otherwise outrank it. */
import * as Effect from "effect/Effect"
import * as Change from "../../domain/settings/Change.ts"
import * as Setting from "../../domain/settings/Setting.ts"
import * as Stored from "../../domain/store/Stored.ts"
import { Config } from "../../services/Config.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { FileError } from "../../services/Files.ts"
import * as Dotfile from "./Dotfile.ts"

const write = Effect.fnUntraced(function* (setting: Setting.Setting<unknown>, value: unknown) {
  const { folders } = yield* Environment
  const config = yield* Config
  const own = yield* Dotfile.open(`${folders.config}/config.json`)
  if (Stored.isNewer(own.values))
    return yield* new FileError({
      path: own.path,
      reason: "belongs to a newer watchdeck. Update watchdeck to change it.",
    })

  yield* config.reload
  const { rows } = yield* config.sources
  const host = Setting.rawIn(rows, setting) === undefined ? undefined : yield* Dotfile.open(rows.place)

  yield* Dotfile.save(own, Change.inConfig(own, setting, value))
  if (host !== undefined) yield* Dotfile.save(host, Change.inRows(host, setting, value))
  yield* config.reload
})

/** `Config` has the new value afterwards. The error's message is fit to show. */
export const set = <A>(setting: Setting.Setting<A>, value: NoInfer<A>): Effect.Effect<void, FileError, Core> =>
  write(setting, value)

export const unset = (setting: Setting.Setting<unknown>): Effect.Effect<void, FileError, Core> =>
  write(setting, undefined)
