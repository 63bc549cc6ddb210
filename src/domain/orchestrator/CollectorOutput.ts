/** The output of Session Orchestrator's collector, version 1. Null means "not measured", and any key may be missing. */
import { succeed } from "effect/Effect"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import * as Time from "../base/Time.ts"
import type { OrchestratorLink } from "./OrchestratorLink.ts"

/** The collector passes some values on unchecked. One of an unexpected type counts as not measured. */
const maybe = <S extends Schema.Top>(schema: S) =>
  Schema.optional(Schema.NullOr(schema).pipe(Schema.catchDecoding(() => succeed(Option.some(null)))))

// Built on first use: most people never need it.
const schema = () => {
  const [text, count, flag] = [maybe(Schema.String), maybe(Schema.Finite), maybe(Schema.Boolean)]
  const aborted = maybe(Schema.Union([Schema.String, Schema.Boolean]))
  return Schema.Struct({
    schema_version: Schema.Literal(1),
    measured_at: Schema.String.check(Schema.makeFilter((time) => Time.fromIso(time) !== undefined)),
    repo: maybe(Schema.Struct({ root: text })),
    wave: Schema.Struct({ number: count, role: text }),
    agents: maybe(Schema.Struct({ running: count, decayed: count, stale_reason: text })),
    state: Schema.Struct({ session_type: text, total_waves: count }),
    gate: Schema.Struct({
      last: maybe(Schema.Struct({ variant: text, passed: flag, check_failed: flag, exit_code: count, at: text })),
    }),
    peers: Schema.Array(
      Schema.Struct({
        session_id: text,
        gleiches_working_copy: flag,
        scope_paths: maybe(Schema.Array(Schema.String)),
      }),
    ),
    vault: Schema.Struct({ enabled: flag, last_run: maybe(Schema.Struct({ at: text, failed: count, aborted })) }),
    degraded: Schema.Array(Schema.String),
  })
}

export type CollectorOutput = ReturnType<typeof schema>["Type"]

export const decode = (json: unknown): CollectorOutput | undefined => Json.as(schema(), json)

/** The whole object with its unknown keys, if it is a valid snapshot. */
export const parse = (output: string): Json.JsonObject | undefined => {
  const json = Result.getOrUndefined(Json.parse(output))
  return Predicate.isObject(json) && decode(json) !== undefined ? json : undefined
}

/** The last snapshot as other mods get it: with its age, and our own problems among the degraded entries. */
export const aged = (link: OrchestratorLink | undefined, now: number): Json.JsonObject | null => {
  const known = decode(link?.snapshot)
  if (link === undefined || known === undefined) return null
  return {
    ...link.snapshot,
    degraded: [...new Set([...known.degraded, ...link.problems])],
    age_ms: Math.max(0, now - (Time.fromIso(known.measured_at) ?? now)),
  }
}

export const scopes = ({ peers }: CollectorOutput, root: string, spelled: string): OrchestratorLink["scopes"] =>
  peers.flatMap(({ session_id: peer, gleiches_working_copy: isHere, scope_paths: patterns }) =>
    isHere && patterns ? [{ peer: peer ?? "?", root, spelled, patterns }] : [],
  )
