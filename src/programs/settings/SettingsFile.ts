/** Changes a setting in config.json, and in the `/config` row that would otherwise outrank it. */
import * as Effect from "effect/Effect"
import * as Stored from "../../domain/base/Stored.ts"
import * as Setting from "../../domain/settings/Setting.ts"
import * as SettingChange from "../../domain/settings/SettingChange.ts"
import { Environment } from "../../services/Environment.ts"
import { FileError, type Files } from "../../services/Files.ts"
import { Settings } from "../../services/Settings.ts"
import * as UserJsonFile from "../base/UserJsonFile.ts"

const write = Effect.fnUntraced(function* (path: string, setting: Setting.Setting<unknown>, value: unknown) {
  const settings = yield* Settings
  const own = yield* UserJsonFile.open(path)
  if (Stored.isNewer(own.values))
    return yield* new FileError({ path, reason: "belongs to a newer watchdeck. Update watchdeck to change it." })

  yield* settings.reload
  const { rows } = yield* settings.sources
  // Opened now, so that neither file is changed if this one cannot be.
  const host = Setting.rawIn(rows, setting) === undefined ? undefined : yield* UserJsonFile.open(rows.place)

  yield* UserJsonFile.save(own, SettingChange.inConfig(own, setting, value))
  if (host !== undefined) yield* UserJsonFile.update(host.path, (file) => SettingChange.inRows(file, setting, value))
  yield* settings.reload
})

type Change = Effect.Effect<void, FileError, Environment | Files | Settings>

/** `Settings` has the new value afterwards. The error's message can be shown to the user. */
export const set = <A>(setting: Setting.Setting<A>, value: NoInfer<A> | undefined): Change =>
  Environment.use(({ folders }) => {
    const path = `${folders.config}/config.json`
    return UserJsonFile.locked(path, write(path, setting, value))
  })

export const unset = (setting: Setting.Setting<unknown>): Change => set(setting, undefined)
