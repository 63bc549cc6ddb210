/** One argument as a program would receive it, as far as that can be known without running anything. */
import type { Command } from "./Command.ts"

export interface Word {
  /** Quotes are removed and known values filled in. The rest stays as written (`$NAME`, `$(date)`) or is guessed. */
  readonly text: string
  readonly isKnown: boolean
  /** The value was set in a branch that may not have run. It is good enough to judge, but not to decide a test. */
  readonly isAssumed?: boolean
  /** Holds a wildcard that the shell expands. */
  readonly isPattern: boolean
  /** The variables whose values it contains. Their length, or a test whether they are set, does not count. */
  readonly variables: ReadonlyArray<string>
  /** The commands whose output it contains, directly or through a variable. */
  readonly sources: ReadonlyArray<Command>
}

export type Words = ReadonlyArray<Word>

export const literal = (text: string): Word => ({ text, isKnown: true, isPattern: false, variables: [], sources: [] })

export const unknown = (text: string, from?: Partial<Word>): Word => ({ ...literal(""), ...from, text, isKnown: false })

export const join = (words: Words, separator = ""): Word =>
  words.length === 1 && words[0] !== undefined
    ? words[0]
    : {
        text: texts(words).join(separator),
        isKnown: words.every((word) => word.isKnown),
        isAssumed: words.some((word) => word.isAssumed),
        isPattern: words.some((word) => word.isPattern),
        variables: [...new Set(words.flatMap((word) => word.variables))],
        sources: [...new Set(words.flatMap((word) => word.sources))],
      }

export const texts = (words: Words): ReadonlyArray<string> => words.map((word) => word.text)

export const slice = (word: Word, start: number): Word => ({ ...word, text: word.text.slice(start) })

/** Splits at white space, but keeps an unknown `$(…)` in one piece. */
export const fields = (word: Word): Words =>
  !word.isKnown && /[`(]/.test(word.text)
    ? [word]
    : (word.text.match(/\S+/g) ?? []).map((text) => ({ ...word, text, isPattern: /[*?]/.test(text) }))

/** The two halves of `NAME=value`. */
export const assignment = (word: Word): readonly [name: string, value: Word] | undefined => {
  const name = /^[A-Za-z_]\w*(?==)/.exec(word.text)?.[0]
  return name === undefined ? undefined : [name, slice(word, name.length + 1)]
}

export const assignments = (words: Words): ReadonlyArray<readonly [name: string, value: Word]> =>
  words.map(assignment).filter((pair) => pair !== undefined)
