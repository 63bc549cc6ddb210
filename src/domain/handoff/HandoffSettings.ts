import * as Setting from "../settings/Setting.ts"
import * as SettingValue from "../settings/SettingValue.ts"

export const auto = Setting.make({
  key: "handoffAuto",
  about:
    "Hand off automatically when an idle session is past the hard threshold. `watchdeck handoff auto on|off` decides for one project.",
  value: SettingValue.flag,
  default: false,
})

export const countdownSeconds = Setting.make({
  key: "handoffCountdownSeconds",
  about: "How long an automatic handoff can be cancelled before it switches.",
  value: SettingValue.integer(1, 600),
  default: 10,
})

export const maxAgeHours = Setting.make({
  key: "handoffMaxAgeHours",
  about: "An older brief is not restored.",
  value: SettingValue.integer(1, 168),
  default: 48,
})

export const maxChars = Setting.make({
  key: "handoffMaxChars",
  about:
    "A restored brief is cut to this length, with its next actions kept. Claude Code accepts at most 10,000 characters from a hook.",
  value: SettingValue.integer(1000, 9500),
  default: 8000,
})

export const model = Setting.make({
  key: "handoffModel",
  about: "The model that verifies briefs, and that writes them when the session's own model is not available.",
  value: SettingValue.text("a model's name or alias"),
  default: "sonnet",
})

export const modelSeconds = Setting.make({
  key: "handoffModelSeconds",
  about: "How long the model may take to write a brief. After that, the brief holds only the facts.",
  value: SettingValue.integer(1, 1800),
  default: 120,
})

export const snapshots = Setting.make({
  key: "handoffSnapshots",
  about: "What is saved before a compaction. `facts` spends no tokens.",
  value: SettingValue.choice(["full", "facts", "off"]),
  default: "full",
})

export const skipVerifier = Setting.make({
  key: "handoffSkipVerifier",
  about: "Skip the second model call, which checks each brief.",
  value: SettingValue.flag,
  default: false,
  variables: ["CLAUDE_HUD_NO_VERIFY"],
})

export const all: ReadonlyArray<Setting.Setting<unknown>> = [
  auto,
  countdownSeconds,
  maxAgeHours,
  maxChars,
  model,
  modelSeconds,
  snapshots,
  skipVerifier,
]
