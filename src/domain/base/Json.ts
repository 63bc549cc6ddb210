/** JSON from outside: strict for what programs write, lenient for what people write. */
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import { visit } from "jsonc-parser"
import stripJsonComments from "strip-json-comments"

export type JsonObject = Readonly<Record<string, unknown>>

export const parse = (text: string): Result.Result<unknown, string> =>
  Result.try({
    try: (): unknown => JSON.parse(text),
    catch: (error) => (error instanceof Error ? error.message : "not JSON"),
  })

/** The value, if it has the schema's shape. */
export const as = <A>(schema: Schema.Decoder<A>, value: unknown): A | undefined =>
  Result.getOrUndefined(Schema.decodeUnknownResult(schema)(value))

/** Gives no reason for a failure, so use it for text that the user cannot fix, such as another program's output. */
export const decode = <A>(schema: Schema.Decoder<A>, text: string): A | undefined =>
  as(schema, Result.getOrUndefined(parse(text)))

/** The value at a path of keys. */
export const at = (value: unknown, keys: ReadonlyArray<string>): unknown =>
  keys.reduce((inner, key) => (Predicate.isObject(inner) ? inner[key] : undefined), value)

/** Compares the JSON texts, so both values must have their keys in the same order. */
export const isSame = (one: unknown, other: unknown): boolean =>
  one === other || JSON.stringify(one) === JSON.stringify(other)

/** Gives the place of the first error. JSON.parse would quote the text there, which may hold a secret. */
const locateError = (source: string): string => {
  const places: Array<string> = []
  // The parser recurses, so very deep nesting makes it throw.
  Result.try(() =>
    visit(source, {
      onError: (_code, _offset, _length, line, column) => places.push(` at line ${line + 1}, column ${column + 1}`),
    }),
  )
  return `invalid JSON${places[0] ?? ""}`
}

const parseLeniently = (text: string): Result.Result<unknown, string> => {
  // Comments become spaces, so an error keeps its line and column. The library does not end a comment at a lone CR.
  const source = stripJsonComments(text.replace(/\r(?!\n)/g, "\n"), { trailingCommas: true })
  return source.trim() === "" ? Result.succeed({}) : Result.mapError(parse(source), () => locateError(source))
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
