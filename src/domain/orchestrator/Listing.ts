import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Json from "../store/Json.ts"

/** Session Orchestrator's folder, from the output of `claude plugin list --json`. */
export const installPath = (output: string): string | undefined => {
  const text = Schema.optional(Schema.String)
  const Rows = Schema.Array(Schema.Struct({ name: text, id: text, installPath: text }))
  const decode = Schema.decodeUnknownResult(Schema.Union([Rows, Schema.Struct({ plugins: Rows })]))
  const listing = Result.getOrElse(decode(Result.getOrUndefined(Json.parse(output))), () => [])
  const rows = "plugins" in listing ? listing.plugins : listing
  return rows.find(({ name, id }) => (name ?? id)?.split("@")[0] === "session-orchestrator")?.installPath
}
