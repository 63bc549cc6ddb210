/** What the end of a transcript says about the context. */
import * as Result from "effect/Result"
import * as Json from "../base/Json.ts"
import * as LiveBranch from "./LiveBranch.ts"

export type Ending =
  /** `isFinal` is false while the turn goes on, or its last reply has not reached the file. */
  | { readonly _tag: "Reply"; readonly tokens: number; readonly model: string | undefined; readonly isFinal: boolean }
  /** 0 tokens if the record does not say how many are left. */
  | { readonly _tag: "Compacted"; readonly tokens: number }
  /** Every reply was taken back with `/rewind`. */
  | { readonly _tag: "Emptied"; readonly tokens: 0 }

const count = (value: unknown, name: string): number => {
  const found = Json.at(value, [name])
  return typeof found === "number" && Number.isFinite(found) ? found : 0
}

const INPUT_FIELDS = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"]

const inputOf = (usage: unknown): number => INPUT_FIELDS.reduce((sum, name) => sum + count(usage, name), 0)

/** The other iterations are an advisor's or a compaction's, which have a context of their own. */
const isOfMainModel = (iteration: unknown): boolean => {
  const type = Json.at(iteration, ["type"]) ?? "message"
  return (type === "message" || type === "fallback_message") && inputOf(iteration) > 0
}

/** The size of the context, from the `usage` of a reply. If the reply took several iterations, the totals are their sum. */
export const tokensOf = (usage: unknown): number =>
  Math.round(inputOf([Json.at(usage, ["iterations"])].flat().findLast(isOfMainModel) ?? usage))

/** Other rows are not parsed, because some are very long. */
const WANTED = /"type": ?"(?:assistant|user)"|"compact_boundary"/

const meaningOf = (line: string, isAnswered: boolean): Ending | "user" | undefined => {
  const row = WANTED.test(line) ? Result.getOrUndefined(Json.parse(line)) : undefined
  const at = (...keys: ReadonlyArray<string>): unknown => Json.at(row, keys)
  if (at("isSidechain")) return undefined
  if (at("type") === "user") return "user"
  if (at("subtype") === "compact_boundary")
    return { _tag: "Compacted", tokens: Math.round(count(at("compactMetadata"), "postTokens")) }
  // An API error is written as a reply of no tokens.
  const tokens = at("type") === "assistant" ? tokensOf(at("message", "usage")) : 0
  const model = at("message", "model")
  const isFinal = isAnswered && at("message", "stop_reason") !== "tool_use"
  return tokens > 0
    ? { _tag: "Reply", tokens, model: typeof model === "string" ? model : undefined, isFinal }
    : undefined
}

/** The search for the newest reply or compaction on the live branch. */
export interface Search {
  readonly walk: LiveBranch.Walk
  readonly isAnswered: boolean
  /** The newest ending that was skipped because it is off the branch. */
  readonly skipped?: Ending
  readonly found?: Ending
}

export const search: Search = { walk: LiveBranch.start, isAnswered: true }

/** Give it the rows from the newest to the oldest. Rows that are cut off are skipped. */
export const step = (before: Search, line: string): Search => {
  if (before.found) return before
  const [place, walk] = LiveBranch.step(before.walk, line)
  const next = { ...before, walk }
  const meaning = place === "off" && before.skipped ? undefined : meaningOf(line, before.isAnswered)
  if (meaning === undefined) return next
  if (meaning === "user") return place === "off" ? next : { ...next, isAnswered: false }
  return place === "off" ? { ...next, skipped: meaning } : { ...next, found: meaning }
}

/** The result once every row has been searched. If a parent is missing from the file, the links are not trusted. */
export const conclude = ({ found, skipped, walk }: Search): Ending | undefined =>
  found ?? (skipped && walk._tag === "Finished" ? { _tag: "Emptied", tokens: 0 } : skipped)

export const ending = (transcript: string): Ending | undefined =>
  conclude(transcript.split("\n").reduceRight(step, search))
