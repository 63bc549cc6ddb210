import * as Setting from "../settings/Setting.ts"
import * as SettingValue from "../settings/SettingValue.ts"

export const headlessWaitSeconds = Setting.make({
  key: "headlessWaitSeconds",
  about:
    "How long a `-p` run waits for an answer from the deck or from `watchdeck approve` before Claude Code denies the call.",
  value: SettingValue.integer(0, 86_400),
  default: 0,
})

export const rulesWithoutDeck = Setting.make({
  key: "rulesWithoutDeck",
  about: "Let the approve rules in `rules.yaml` act while no deck is open. YOLO always needs its deck.",
  value: SettingValue.flag,
  default: false,
})

export const all: ReadonlyArray<Setting.Setting<unknown>> = [headlessWaitSeconds, rulesWithoutDeck]
