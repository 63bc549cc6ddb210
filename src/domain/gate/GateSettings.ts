import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as Setting from "../settings/Setting.ts"
import * as SettingSources from "../settings/SettingSources.ts"
import * as SettingValue from "../settings/SettingValue.ts"
import * as CommandPattern from "./CommandPattern.ts"
import * as Profile from "./Profile.ts"

const shortText = (maximum: number) => Schema.String.check(Schema.isMinLength(1), Schema.isMaxLength(maximum))

const word = (allowed: string): SettingValue.Value<string> => ({
  ...SettingValue.text(allowed),
  schema: () => shortText(200).check(Schema.isPattern(/^[^\s,]+$/)),
})

const both = <A>(own: ReadonlyArray<A>, offered: ReadonlyArray<A>): ReadonlyArray<A> =>
  offered.length === 0 ? own : [...own, ...offered]

export const profile = Setting.make({
  key: "profile",
  aliases: ["strictness"],
  about: 'How much the gates let through. In `/config` it is the row "watchdeck profile".',
  value: SettingValue.choice(Profile.ALL, Profile.BY_GERMAN_NAME),
  default: "balanced",
  variables: ["WATCHDECK_PROFILE", "CLAUDE_PLUGIN_OPTION_STRICTNESS"],
  tighten: Profile.stricter,
})

export const outwardHeadless = Setting.make({
  key: "outwardHeadless",
  about: "What happens to an outward call when nobody can be asked. A receipt is written in both cases.",
  value: SettingValue.choice(["allow", "deny"]),
  default: "allow",
  variables: ["WATCHDECK_OUTWARD_HEADLESS"],
  tighten: (own, offered) => (offered === "deny" ? offered : own),
  whenWrong: "deny",
})

export const protectedBranches = Setting.make({
  key: "protectedBranches",
  about:
    "More branches to which every push needs confirmation, as for main, master and the remote's default branch. `*` stands for any text.",
  value: SettingValue.list(word("one branch name, in which * stands for any text")),
  default: [],
  tighten: both,
})

const CLASSES = ["secret", "tamper", "trap", "outward", "destructive"] as const

const ownRuleSchema = () =>
  Schema.Struct({
    id: Schema.String.check(Schema.isPattern(/^[\w.-]{1,64}$/)),
    class: Schema.Literals(CLASSES),
    // A bad pattern must not disable the whole rule, so patterns are validated separately.
    commands: Schema.NonEmptyArray(Schema.String),
    reason: shortText(500),
    replacement: Schema.optionalKey(shortText(500)),
    kind: Schema.optionalKey(Schema.String.check(Schema.isPattern(/^[\w-]{1,32}$/))),
    matches: Schema.optionalKey(Schema.Array(Schema.String)),
    ignores: Schema.optionalKey(Schema.Array(Schema.String)),
  })

export type OwnRule = ReturnType<typeof ownRuleSchema>["Type"]

const tidyField = ([name, raw]: readonly [string, unknown]): readonly [string, unknown] => {
  const key = SettingSources.fold(name).replace(/^command$/, "commands")
  if (key === "class") return [key, SettingValue.choice(CLASSES).tidy(raw)]
  const text = SettingValue.text("")
  return [key, (/^(commands|matches|ignores)$/.test(key) ? SettingValue.list(text) : text).tidy(raw)]
}

const ownRule: SettingValue.Value<OwnRule> = {
  schema: ownRuleSchema,
  allowed: `an object with id, class (${CLASSES.join(", ")}), commands (patterns of up to ${CommandPattern.MAX_LENGTH} characters) and reason`,
  tidy: (raw) => (Predicate.isObject(raw) ? Object.fromEntries(Object.entries(raw).map(tidyField)) : raw),
}

export const rules = Setting.make({
  key: "rules",
  about: "Your own gate rules. See [the gate](gate.md#your-own-rules).",
  value: SettingValue.list(ownRule),
  default: [],
  tighten: both,
})

export const exceptions = Setting.make({
  key: "exceptions",
  about: "The ids of [rules](rules.md) to switch off. A repository cannot set this.",
  value: SettingValue.list(word("one rule id")),
  default: [],
})

export const all: ReadonlyArray<Setting.Setting<unknown>> = [protectedBranches, rules, exceptions]
