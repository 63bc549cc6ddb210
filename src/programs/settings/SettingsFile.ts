/** Changes a setting in config.json, and in the `/config` row that would otherwise outrank it. */
import * as Effect from "effect/Effect"
import * as Stored from "../../domain/base/Stored.ts"
import * as Setting from "../../domain/settings/Setting.ts"
import * as SettingChange from "../../domain/settings/SettingChange.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { FileError } from "../../services/Files.ts"
import { Settings } from "../../services/Settings.ts"
import * as UserJsonFile from "../base/UserJsonFile.ts"

const write = Effect.fnUntraced(function* (setting: Setting.Setting<unknown>, value: unknown) {
  const { folders } = yield* Environment
  const config = yield* Settings
  const own = yield* UserJsonFile.open(`${folders.config}/config.json`)
  if (Stored.isNewer(own.values))
    return yield* new FileError({
      path: own.path,
      reason: "belongs to a newer watchdeck. Update watchdeck to change it.",
    })

  yield* config.reload
  const { rows } = yield* config.sources
  const host = Setting.rawIn(rows, setting) === undefined ? undefined : yield* UserJsonFile.open(rows.place)

  yield* UserJsonFile.save(own, SettingChange.inConfig(own, setting, value))
  if (host !== undefined) yield* UserJsonFile.save(host, SettingChange.inRows(host, setting, value))
  yield* config.reload
})

/** `Config` has the new value afterwards. The error's message is fit to show. */
export const set = <A>(setting: Setting.Setting<A>, value: NoInfer<A>): Effect.Effect<void, FileError, Core> =>
  write(setting, value)

export const unset = (setting: Setting.Setting<unknown>): Effect.Effect<void, FileError, Core> =>
  write(setting, undefined)
