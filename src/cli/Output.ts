/** What all commands share: how they print, and how they fail. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import type * as Result from "effect/Result"
import * as Stream from "effect/Stream"
import * as Colour from "../domain/base/Colour.ts"
import * as Line from "../domain/base/Line.ts"
import type { NoMatch } from "../domain/base/NoMatch.ts"
import * as Text from "../domain/base/Text.ts"
import * as Stdout from "../services/node/Stdout.ts"

/** Ends a command. The message goes to stderr and says what to do next; an empty one prints nothing. */
export class Failure extends Data.TaggedError("Failure")<{ readonly message: string; readonly exitCode?: number }> {}

export const usage = (message: string): Failure => new Failure({ message, exitCode: 2 })

export const orFail = <A>(found: Result.Result<A, NoMatch>): Effect.Effect<A, Failure> =>
  Effect.mapError(Effect.fromResult(found), ({ message, isAmbiguous }) =>
    isAmbiguous ? usage(message) : new Failure({ message }),
  )

export const print = (text: string): Effect.Effect<void> => Stdout.write(`${text}\n`)

export const printJson = (value: unknown): Effect.Effect<void> => print(Text.toJson(value, 2))

export const printJsonLine = (value: unknown): Effect.Effect<void> => print(Text.toJson(value))

export const depth = (): Colour.Depth => Colour.depth(process.env, process.stdout.isTTY)

export const printLines = (lines: ReadonlyArray<Line.Line>): Effect.Effect<void> =>
  print(lines.map((line) => Line.paint(line, depth())).join("\n"))

export const warn = (text: string): Effect.Effect<void> =>
  Effect.sync(() => void process.stderr.write(`watchdeck: ${text}\n`))

/** For problems that did not stop the command. */
export const warnAll = (problems: ReadonlyArray<string>): Effect.Effect<void> =>
  Effect.forEach(problems, (problem) => warn(Text.plain(problem)), { discard: true })

/** Prints the error of a failed command, and sets the exit code. */
export const report = (error: { readonly message: string }): Effect.Effect<void> =>
  Effect.andThen(
    error.message === "" ? Effect.void : warn(Text.visible(error.message)),
    Effect.sync(() => void (process.exitCode = (error instanceof Failure ? error.exitCode : undefined) ?? 1)),
  )

/** Prints what `printJson` prints for an array, without holding the array in memory. */
export const printJsonArray = Effect.fnUntraced(function* <E, R>(values: Stream.Stream<unknown, E, R>) {
  const isEmpty = yield* Stream.runFoldEffect(
    Stream.chunks(values),
    () => true,
    (isFirst, chunk) => Effect.as(Stdout.write(`${isFirst ? "[" : ","}${Text.toJson(chunk, 2).slice(1, -2)}`), false),
  )
  yield* print(isEmpty ? "[]" : "\n]")
})
