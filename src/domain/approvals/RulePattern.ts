/** The regular expressions of a rules file. Clorch's are Python's, so those spellings are understood too. */
import * as Result from "effect/Result"

export interface RulePattern {
  /** As it was written. */
  readonly source: string
  readonly regex: RegExp
}

const INLINE_FLAGS = /^\(\?([ims]+)\)/

const PYTHON: Readonly<Record<string, string>> = {
  "\\A": "(?<![^])",
  "\\Z": "(?![^])",
  "(?P<": "(?<",
  "{,": "{0,",
}

const translate = (source: string): string =>
  source.replace(/\\.|\(\?P<|\(\?P=(\w+)\)|\{,(?=\d+\})/g, (found, group?: string) =>
    group === undefined ? (PYTHON[found] ?? found) : `\\k<${group}>`,
  )

export const compile = (source: string): Result.Result<RulePattern, string> =>
  Result.try({
    try: () => ({
      source,
      regex: new RegExp(translate(source.replace(INLINE_FLAGS, "")), INLINE_FLAGS.exec(source)?.[1]),
    }),
    catch: (error) => String(error).replace(/^.*: /s, "").toLowerCase(),
  })
