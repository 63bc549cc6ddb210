/** What a wrapper starts. */
import { type Command, pathOf, type Place } from "../Command.ts"
import type { Dialect, Reader, Surroundings } from "../Reader.ts"
import type { ScriptLine } from "../ScriptLine.ts"
import * as Word from "../Word.ts"

export interface Inner {
  readonly runs: Word.Words | { readonly dialect: Dialect; readonly source: string }
  /** Its entry in `via`, if the wrapper's name does not say enough. */
  readonly label?: string
  readonly place?: Place
  readonly host?: string | undefined
  readonly folder?: Word.Word | undefined
  readonly environment?: ReadonlyArray<readonly [string, Word.Word | undefined]>
  /** A script's `$1` and onwards. */
  readonly parameters?: Word.Words
  /** The wrapper has read the standard input itself. */
  readonly usesInput?: boolean
  /** It runs in the wrapper's own shell, so a `cd` in it stays in effect. */
  readonly sharesShell?: boolean
  /** A new shell that prints what it runs. */
  readonly isTraced?: boolean
  /** It may not be a command at all, because the wrapper is unknown or the code is in another language. */
  readonly isGuess?: boolean
  /** Where its text begins, if it comes from a file. */
  readonly origin?: ScriptLine
  /** Its text is all of that file, which `$0` then names. */
  readonly isWholeFile?: boolean
  /** Its first word is a file that a shell of this language reads, whatever the file's `#!` line says. */
  readonly interpreter?: Dialect
}

export interface Context extends Surroundings, Pick<Reader, "isWatched"> {
  /** The text of a file that the line has written. */
  readonly textOf: (file: Word.Word) => Word.Word | undefined
}

export type Wrapper = (command: Command, context: Context) => ReadonlyArray<Inner>

export type Details = Omit<Inner, "runs">

export const argv = (words: Word.Words, details: Details = {}): ReadonlyArray<Inner> =>
  words.length === 0 ? [] : [{ ...details, runs: words }]

export const script = (source?: string, details: Details = {}, dialect: Dialect = "bash"): ReadonlyArray<Inner> =>
  source ? [{ ...details, runs: { dialect, source } }] : []

/** The place of a script that the line itself has written. The file behind `<(…)` is part of the line. */
export const writtenTo = (file: Word.Word | undefined, { folder }: Command): Details => {
  const path = file && pathOf(file, folder)
  return path === undefined || path.startsWith("/dev/") ? {} : { origin: { path, line: 1 }, isWholeFile: true }
}

/** For wrappers that join their words and hand them to a shell. */
export const line = (words: Word.Words, details: Details = {}): ReadonlyArray<Inner> =>
  script(Word.texts(words).join(" "), details)

/** For wrappers that take either one line of shell or a program with its arguments. */
export const lineOrArgv = (words: Word.Words, details: Details = {}): ReadonlyArray<Inner> =>
  words.length === 1 ? line(words, details) : argv(words, details)

/** A program after any `NAME=value`, as `env` and `sudo` take them. */
export const withSettings = (words: Word.Words, details: Details = {}): ReadonlyArray<Inner> => {
  const start = words.findIndex((word) => Word.assignment(word) === undefined)
  if (start < 0) return []
  const environment = [...(details.environment ?? []), ...Word.assignments(words.slice(0, start))]
  return argv(words.slice(start), { ...details, environment })
}

export const afterDashes = (words: Word.Words): Word.Words | undefined => {
  const index = words.findIndex(({ text }) => text === "--")
  return index < 0 ? undefined : words.slice(index + 1)
}
