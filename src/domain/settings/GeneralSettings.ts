import * as Setting from "./Setting.ts"
import * as SettingValue from "./SettingValue.ts"

export const language = Setting.make({
  key: "language",
  about: "The language of everything that a session shows. `auto` follows `LC_ALL`, `LC_MESSAGES` and `LANG`.",
  value: SettingValue.choice(["auto", "en", "de"], { english: "en", german: "de", deutsch: "de" }),
  default: "auto",
  variables: ["WATCHDECK_LANGUAGE"],
})
