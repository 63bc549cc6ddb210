/** What Claude Code writes to a status line command. A missing or malformed field does not affect the others. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import * as Path from "../base/Path.ts"
import type { Variables } from "../base/System.ts"
import * as Time from "../base/Time.ts"
import { type Identity, SessionId } from "../claude/Identity.ts"
import * as TranscriptUsage from "../claude/TranscriptUsage.ts"
import * as ContextGauge from "./ContextGauge.ts"
import * as ContextWindow from "./ContextWindow.ts"
import * as Format from "./Format.ts"
import type { Figures } from "./StatusFacts.ts"

export const MAX_BYTES = 1024 * 1024

export interface StatusPayload {
  readonly session: string | undefined
  readonly transcript: string | undefined
  readonly cwd: string | undefined
  readonly project: string | undefined
  readonly model: string | undefined
  readonly costUsd: number | undefined
  /** 0 when the host has no figure. */
  readonly tokens: number
  readonly percent: number | undefined
  /** How many tokens the model holds. */
  readonly capacity: number | undefined
  readonly figures: Figures
}

export const isComplete = (input: string): boolean =>
  input.trimEnd().endsWith("}") && Result.isSuccess(Json.parse(input))

const Amount = Schema.Finite.check(Schema.isBetween({ minimum: 0, maximum: 1e13 }))

export const decode = (input: string, variables: Variables): StatusPayload => {
  const json = Result.getOrUndefined(Json.parse(input))
  const field =
    <A>(schema: Schema.Decoder<A>) =>
    (path: string, from = json): A | undefined => {
      const value = Json.at(from, path.split("."))
      return value === undefined || value === null || value === "" ? undefined : Json.as(schema, value)
    }
  const [text, amount, flag, id] = [field(Schema.String), field(Amount), field(Schema.Boolean), field(SessionId)]
  const usage = (part: string) => amount(`context_window.current_usage.${part}`)
  const modelId = text("model.id")
  const [added, removed] = [amount("cost.total_lines_added"), amount("cost.total_lines_removed")]
  return {
    session: id("session_id") ?? id("CLAUDE_CODE_SESSION_ID", variables),
    transcript: text("transcript_path"),
    cwd: text("workspace.current_dir") ?? text("cwd"),
    project: text("workspace.project_dir") ?? text("CLAUDE_PROJECT_DIR", variables),
    model: text("model.display_name") ?? (modelId && Format.model(modelId)),
    costUsd: amount("cost.total_cost_usd"),
    tokens: TranscriptUsage.tokensOf({
      input_tokens: usage("input_tokens"),
      cache_creation_input_tokens: usage("cache_creation_input_tokens"),
      cache_read_input_tokens: usage("cache_read_input_tokens"),
    }),
    percent: amount("context_window.used_percentage"),
    capacity: Math.round(amount("context_window.context_window_size") ?? 0) || undefined,
    figures: {
      durationMs: amount("cost.total_duration_ms"),
      changes: added === undefined ? undefined : { added, removed: removed ?? 0 },
      isCacheWarm: flag("prompt_cache.caching_observed") === false ? undefined : flag("prompt_cache.warm"),
      limits: ["five_hour", "seven_day"].flatMap((kind) => {
        const percent = amount(`rate_limits.${kind}.used_percentage`)
        const resets = amount(`rate_limits.${kind}.resets_at`)
        return percent === undefined ? [] : [{ kind, percent, resetsAt: resets && resets * Time.SECOND }]
      }),
    },
  }
}

/** `here` is used if the payload names no folder. A missing id becomes "-", which no real session has. */
export const identity = ({ session = "-", cwd, project, transcript }: StatusPayload, here: string): Identity => ({
  id: session,
  cwd: Path.normalise(cwd ?? here),
  project: Path.normalise(project ?? cwd ?? here),
  transcript,
  driver: "classic",
})

/** The payload does not name the window, so it is inferred from the percentage. */
export const applyTo = (
  gauge: ContextGauge.ContextGauge,
  { tokens, percent, capacity }: StatusPayload,
  variables: Variables,
): ContextGauge.ContextGauge => {
  const expected = capacity && ContextWindow.expected(capacity, variables)
  const known = gauge.isMeasured && gauge.window <= (capacity ?? Infinity) ? gauge.window : undefined
  const candidates = [expected, known, capacity].filter((window) => window !== undefined)
  const inferred = tokens > 0 && percent !== undefined ? ContextWindow.infer(tokens, percent, candidates) : undefined
  return ContextGauge.withWindow(ContextGauge.withTokens(gauge, tokens), inferred ?? known ?? expected)
}
