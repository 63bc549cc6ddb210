/** JSON from outside: strict for what programs write, lenient for what people write. */
import * as Jsonc from "effect/encoding/Jsonc"
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"

export type JsonObject = Readonly<Record<string, unknown>>

export const parse = (text: string): Result.Result<unknown, string> =>
  Result.try({
    try: (): unknown => JSON.parse(text),
    catch: (error) => (error instanceof Error ? error.message : "not JSON"),
  })

/** The value, if it has the schema's shape. */
export const as = <A>(schema: Schema.Decoder<A>, value: unknown): A | undefined =>
  Result.getOrUndefined(Schema.decodeUnknownResult(schema)(value))

/** For text whose faults nobody could mend, such as another program's output. */
export const decode = <A>(schema: Schema.Decoder<A>, text: string): A | undefined =>
  as(schema, Result.getOrUndefined(parse(text)))

/** What lies at a path of keys. */
export const at = (value: unknown, keys: ReadonlyArray<string>): unknown =>
  keys.reduce((inner, key) => (Predicate.isObject(inner) ? inner[key] : undefined), value)

/** For values that are built with their keys in one order. */
export const isSame = (one: unknown, other: unknown): boolean =>
  one === other || JSON.stringify(one) === JSON.stringify(other)

/** Blanks each match outside strings, so that an error's line and column stay true. */
const blank = (text: string, pattern: RegExp): string =>
  text.replace(new RegExp(String.raw`"(?:[^"\\]|\\.)*"|${pattern.source}`, "g"), (found) =>
    found.startsWith('"') ? found : found.replace(/./g, " "),
  )

const parseLeniently = (text: string): Result.Result<unknown, string> => {
  const source = blank(blank(text, /\/\/.*|\/\*[^]*?\*\//), /,(?=\s*[}\]])/)
  if (source.trim() === "") return Result.succeed({})
  return Result.orElse(parse(source), () =>
    Result.mapError(Jsonc.parse(source), ({ message }) => message.replace("Invalid JSONC", "invalid JSON")),
  )
}

/** Accepts a byte order mark, comments and trailing commas. An empty file is an empty object. */
export const parseHandWritten = (text: string): Result.Result<JsonObject, string> =>
  parse(text || "{}").pipe(
    Result.orElse(() => parseLeniently(withoutMark(text))),
    Result.flatMap((value) =>
      Predicate.isObject(value) ? Result.succeed(value) : Result.fail("expected an object in { }"),
    ),
  )

/** A file that will be written back keeps its byte order mark in its text. */
export const withoutMark = (text: string): string => text.replace(/^\ufeff/, "")
