import * as Setting from "../settings/Setting.ts"
import * as SettingValue from "../settings/SettingValue.ts"

export const autoSync = Setting.make({
  key: "memoryAutoSync",
  about: "After `watchdeck memory init`, the end of a turn starts a sync, at most every 10 minutes.",
  value: SettingValue.flag,
  default: true,
})

export const all: ReadonlyArray<Setting.Setting<unknown>> = [autoSync]
