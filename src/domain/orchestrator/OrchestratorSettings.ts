import * as Schema from "effect/Schema"
import * as Setting from "../settings/Setting.ts"
import * as SettingValue from "../settings/SettingValue.ts"

export const soRoot = Setting.make({
  key: "soRoot",
  about:
    "The folder that Session Orchestrator is installed in; it may start with `~/`. Needed only where watchdeck does not find it.",
  value: {
    ...SettingValue.text("an absolute path"),
    schema: () => Schema.String.check(Schema.isPattern(/^(\/|~\/|[A-Za-z]:[\\/])/)),
  },
  default: "",
})

export const all: ReadonlyArray<Setting.Setting<unknown>> = [soRoot]
