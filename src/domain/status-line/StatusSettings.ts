/** The settings of the status line and the context monitor. */
import * as Setting from "../settings/Setting.ts"
import * as SettingValue from "../settings/SettingValue.ts"

export const theme = Setting.make({
  key: "theme",
  about: "The status line's theme: a built-in one, `auto`, or the name of a file in the config folder's `themes/`.",
  value: SettingValue.text("the name of a theme"),
  default: "default",
  variables: ["WATCHDECK_THEME"],
})

export const icons = Setting.make({
  key: "icons",
  about: "The signs that the status line may use: those of its theme, a Nerd Font's, plain Unicode, or ASCII.",
  value: SettingValue.choice(["theme", "nerd", "unicode", "ascii"]),
  default: "theme",
})

export const statusLine = Setting.make({
  key: "statusLine",
  about: "Whether the mod draws the status line. The warning band and the context monitor work either way.",
  value: SettingValue.flag,
  default: true,
})

export const contextLimit = Setting.make({
  key: "contextLimit",
  about: "The context window in tokens. With 0 it is the size at which Claude Code compacts.",
  value: SettingValue.integer(0, 100_000_000),
  default: 0,
  variables: ["CLAUDE_HUD_CTX_LIMIT"],
})

export const softThreshold = Setting.make({
  key: "softThreshold",
  about: "The percentage of the context window at which you are first warned.",
  value: SettingValue.integer(1, 100),
  default: 65,
  variables: ["CLAUDE_HUD_SOFT"],
})

export const hardThreshold = Setting.make({
  key: "hardThreshold",
  about: "The percentage at which a handoff is offered. It is lowered if Claude Code would compact first.",
  value: SettingValue.integer(1, 100),
  default: 78,
  variables: ["CLAUDE_HUD_HARD"],
})

export const all: ReadonlyArray<Setting.Setting<unknown>> = [
  theme,
  icons,
  statusLine,
  contextLimit,
  softThreshold,
  hardThreshold,
]
