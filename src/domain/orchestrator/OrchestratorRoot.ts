/** Reads Session Orchestrator's folder from what Claude Code knows about its plugins. */
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"

/** Session Orchestrator's folder, from the output of `claude plugin list --json`. */
export const installPath = (output: string): string | undefined => {
  const text = Schema.optional(Schema.NullOr(Schema.String))
  const Rows = Schema.Array(Schema.Struct({ name: text, id: text, installPath: text }))
  const listing = Json.decode(Schema.Union([Rows, Schema.Struct({ plugins: Rows })]), output) ?? []
  const rows = "plugins" in listing ? listing.plugins : listing
  return rows.find(({ name, id }) => (name ?? id)?.split("@")[0] === "session-orchestrator")?.installPath ?? undefined
}

/** so-hud's own `soRoot`, from Claude Code's settings. */
export const soHudRoot = ({ pluginConfigs }: Json.JsonObject): string | undefined => {
  const hasRoot = Schema.is(Schema.Struct({ options: Schema.Struct({ soRoot: Schema.String }) }))
  return Object.entries(Predicate.isObject(pluginConfigs) ? pluginConfigs : {})
    .flatMap(([id, entry]) => (id.split("@")[0] === "so-hud" && hasRoot(entry) ? entry.options.soRoot : []))
    .find((root) => root !== "")
}
