/** A versioned JSON document, as watchdeck stores it. */
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Json from "./Json.ts"

export const VERSION = 1

/** A newer document belongs to a newer watchdeck: skip it, and neither rewrite nor remove it. */
export type Unreadable = "corrupt" | "newer"

export const isNewer = (document: unknown): boolean =>
  Predicate.hasProperty(document, "version") && typeof document.version === "number" && document.version > VERSION

export const isNewerText = (text: string): boolean => isNewer(Result.getOrUndefined(Json.parse(text)))

export const decode = <A>(schema: Schema.Decoder<A>, text: string): Result.Result<A, Unreadable> => {
  const parsed = Json.parse(text)
  if (Result.isFailure(parsed)) return Result.fail("corrupt")
  if (isNewer(parsed.success)) return Result.fail("newer")
  return Result.mapError(Schema.decodeUnknownResult(schema)(parsed.success), () => "corrupt")
}

/** One line. A stored schema has no transformations, so a value is its own JSON. */
export const encode = (value: object): string => `${JSON.stringify({ version: VERSION, ...value })}\n`
