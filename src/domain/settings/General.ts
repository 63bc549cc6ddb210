import * as Profile from "../gate/Profile.ts"
import * as Setting from "./Setting.ts"
import * as Value from "./Value.ts"

export const profile = Setting.make({
  key: "profile",
  aliases: ["strictness"],
  about: 'How much the gates let through. In `/config` it is the row "watchdeck profile".',
  value: Value.choice(Profile.ALL, Profile.BY_GERMAN_NAME),
  default: "balanced",
  variables: ["WATCHDECK_PROFILE", "CLAUDE_PLUGIN_OPTION_STRICTNESS"],
  tighten: Profile.stricter,
})

export const outwardHeadless = Setting.make({
  key: "outwardHeadless",
  about: "What happens to an outward call when nobody can be asked. Either way it leaves a receipt.",
  value: Value.choice(["allow", "deny"]),
  default: "allow",
  variables: ["WATCHDECK_OUTWARD_HEADLESS"],
  tighten: (own, offered) => (offered === "deny" ? offered : own),
  whenWrong: "deny",
})

export const language = Setting.make({
  key: "language",
  about: "The language of everything that a session shows. `auto` follows `LC_ALL`, `LC_MESSAGES` and `LANG`.",
  value: Value.choice(["auto", "en", "de"], { english: "en", german: "de", deutsch: "de" }),
  default: "auto",
  variables: ["WATCHDECK_LANGUAGE"],
})

export const all: ReadonlyArray<Setting.Setting<unknown>> = [profile, outwardHeadless, language]
