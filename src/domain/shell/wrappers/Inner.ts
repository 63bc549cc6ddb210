/** What a wrapper starts. */
import type { Command, Place } from "../Command.ts"
import type { Dialect, Reader, Surroundings } from "../Reader.ts"
import * as Word from "../Word.ts"

export type Words = ReadonlyArray<Word.Word>

export interface Inner {
  readonly runs: Words | { readonly dialect: Dialect; readonly source: string }
  /** Its entry in `via`, if the wrapper's name does not say enough. */
  readonly label?: string
  readonly place?: Place
  readonly folder?: Word.Word | undefined
  readonly environment?: ReadonlyArray<readonly [string, Word.Word | undefined]>
  /** A script's `$1` and onwards. */
  readonly parameters?: Words
  /** The wrapper has read the standard input itself. */
  readonly usesInput?: boolean
  /** A `cd` in it outlasts the wrapper. */
  readonly sharesShell?: boolean
  /** A new shell that prints what it runs. */
  readonly isTraced?: boolean
  /** Only probably a command: the wrapper is unknown, or the code is in another language. */
  readonly isGuess?: boolean
}

export interface Context extends Surroundings, Pick<Reader, "isWatched"> {
  /** The text of a file that the line has written. */
  readonly textOf: (file: Word.Word) => Word.Word | undefined
}

export type Wrapper = (command: Command, context: Context) => ReadonlyArray<Inner>

type Details = Omit<Inner, "runs">

export const argv = (words: Words, details: Details = {}): ReadonlyArray<Inner> =>
  words.length === 0 ? [] : [{ ...details, runs: words }]

export const script = (
  source: string | undefined,
  details: Details = {},
  dialect: Dialect = "bash",
): ReadonlyArray<Inner> => (source === undefined || source === "" ? [] : [{ ...details, runs: { dialect, source } }])

/** For wrappers that join their words and hand them to a shell. */
export const line = (words: Words, details: Details = {}): ReadonlyArray<Inner> =>
  script(Word.texts(words).join(" "), details)

/** For wrappers that take either one line of shell or a program with its arguments. */
export const lineOrArgv = (words: Words, details: Details = {}): ReadonlyArray<Inner> =>
  words.length === 1 ? line(words, details) : argv(words, details)

/** A program after any `NAME=value`, as `env` and `sudo` take them. */
export const withSettings = (words: Words, details: Details = {}): ReadonlyArray<Inner> => {
  const start = words.findIndex((word) => Word.assignment(word) === undefined)
  if (start < 0) return []
  const environment = [...(details.environment ?? []), ...Word.assignments(words.slice(0, start))]
  return argv(words.slice(start), { ...details, environment })
}

export const afterDashes = (words: Words): Words | undefined => {
  const index = words.findIndex(({ text }) => text === "--")
  return index < 0 ? undefined : words.slice(index + 1)
}
