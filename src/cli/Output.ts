/** What all commands share: how they print, and how they fail. */
import * as Flag from "effect/cli/Flag"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Ansi from "../domain/screen/Ansi.ts"
import * as Colour from "../domain/screen/Colour.ts"
import type { Line } from "../domain/screen/Line.ts"
import * as Stdio from "../services/node/Stdio.ts"

/** Ends a command. The message goes to stderr and says what to do next; an empty one prints nothing. */
export class Failure extends Data.TaggedError("Failure")<{ readonly message: string; readonly exitCode?: number }> {}

export const usage = (message: string): Failure => new Failure({ message, exitCode: 2 })

export const jsonFlag = Flag.Boolean("json").pipe(Flag.withDescription("Print JSON"), Flag.withDefault(false))

export const print = (text: string): Effect.Effect<void> => Stdio.write(`${text}\n`)

export const printJson = (value: unknown): Effect.Effect<void> => print(JSON.stringify(value, null, 2))

export const printLines = (lines: ReadonlyArray<Line>): Effect.Effect<void> => {
  const depth = Colour.depth(process.env, process.stdout.isTTY)
  return print(lines.map((line) => Ansi.paint(line, depth)).join("\n"))
}

export const warn = (text: string): Effect.Effect<void> =>
  Effect.sync(() => void process.stderr.write(`watchdeck: ${text}\n`))
