/** What Claude Code's dialog offers besides a plain yes: a lasting permission, or the mode in which a plan goes on. */
import * as Schema from "effect/Schema"
import type { PermissionUpdate } from "../../bridge/protocol.d.ts"
import * as Json from "../base/Json.ts"
import type { Call } from "../claude/Protocol.ts"
import * as Request from "../sessions/Request.ts"

const PLACES = {
  session: "for this session",
  localSettings: "in this project, for you (.claude/settings.local.json)",
  projectSettings: "in this project, for everyone (.claude/settings.json)",
  userSettings: "in all your projects (~/.claude/settings.json)",
} as const

const PLAN_MODES = [
  { mode: "acceptEdits", label: "accept edits without asking" },
  { mode: "default", label: "ask before each edit" },
] as const

/** Only updates that a label can describe in full. */
const schema = () => {
  const destination = Schema.Literals(["session", "localSettings", "projectSettings", "userSettings"])
  const rule = Schema.Struct({ toolName: Schema.String, ruleContent: Schema.optionalKey(Schema.String) })
  return Schema.Array(
    Schema.Union([
      Schema.Struct({
        type: Schema.Literal("addRules"),
        rules: Schema.NonEmptyArray(rule),
        behavior: Schema.Literal("allow"),
        destination,
      }),
      Schema.Struct({
        type: Schema.Literal("addDirectories"),
        directories: Schema.NonEmptyArray(Schema.String),
        destination,
      }),
      Schema.Struct({ type: Schema.Literal("setMode"), mode: Schema.Literal("acceptEdits"), destination }),
    ]),
  )
}

/** Beside a rule or a folder, the host also suggests a change of mode that its dialog does not name. */
export const lasting = (suggestions: unknown): ReadonlyArray<PermissionUpdate> => {
  const all = Json.as(schema(), suggestions) ?? []
  const narrow = all.filter(({ type }) => type !== "setMode")
  return narrow.length > 0 ? narrow : all
}

export const planMode = (wanted: string): ReadonlyArray<PermissionUpdate> =>
  PLAN_MODES.flatMap(({ mode }) => (mode === wanted ? [{ type: "setMode", mode, destination: "session" }] : []))

const subject = (update: PermissionUpdate): string => {
  if (update.type === "setMode") return "all file edits and common file commands"
  if (update.type === "addDirectories") return `access to ${update.directories.join(", ")}`
  return update.rules
    .map(({ toolName, ruleContent }) => (ruleContent === undefined ? toolName : `${toolName}(${ruleContent})`))
    .join(", ")
}

/** `mask` is the shield. A label that it would change cannot say exactly what is allowed, so it is not offered. */
export const offers = (
  call: Pick<Call, "tool">,
  suggestions: unknown,
  mask: (text: string) => string,
): Request.Offers => {
  const kind = Request.kind(call)
  const updates = kind === "permission" ? lasting(suggestions) : []
  const label = updates.map((update) => `${subject(update)} ${PLACES[update.destination]}`).join(", and ")
  return {
    remember: label !== "" && mask(label) === label ? label : null,
    modes: kind === "plan" ? PLAN_MODES : [],
    takesText: kind === "question",
  }
}
