import * as Setting from "../settings/Setting.ts"
import * as SettingValue from "../settings/SettingValue.ts"

export const isOn = Setting.make({
  key: "undo",
  about: "Save files and commits before a call removes or overwrites them, so that `watchdeck undo` can put them back.",
  value: SettingValue.flag,
  default: true,
})

export const days = Setting.make({
  key: "undoDays",
  about: "How long a snapshot is kept.",
  value: SettingValue.integer(1, 365),
  default: 7,
})

export const megabytes = Setting.make({
  key: "undoMegabytes",
  about: "The size of all snapshots together. Past it, the oldest are deleted. No single call saves more than this.",
  value: SettingValue.integer(1, 1_000_000),
  default: 2048,
})

export const exclude = Setting.make({
  key: "undoExclude",
  about: "Globs of files that are never saved. One without a slash matches a name in any folder, as in `.gitignore`.",
  value: SettingValue.list(SettingValue.text("a glob such as `*.pem` or `data/**`")),
  default: [],
})

export const all: ReadonlyArray<Setting.Setting<unknown>> = [isOn, days, megabytes, exclude]
