/** The cost that Claude Code writes to a transcript when it leaves the conversation, and reads back to resume it. */
import * as Result from "effect/Result"
import * as Json from "../base/Json.ts"

/** Nothing for any other row. */
export const inRow = (row: string): number | undefined => {
  const fields = row.includes('"type":"cost-state"') ? Result.getOrUndefined(Json.parse(row)) : undefined
  const usd = Json.at(fields, ["type"]) === "cost-state" ? Json.at(fields, ["totalCostUSD"]) : undefined
  return typeof usd === "number" ? usd : undefined
}
