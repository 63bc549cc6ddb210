/** How much of a `MEMORY.md` Claude Code gives to the model. */

export const NAME = "MEMORY.md"

const MAX_LINES = 200
const MAX_CHARACTERS = 25_000

const FRONT_MATTER = /^\uFEFF?---\r?\n[^]*?\n---\r?\n/
/** A comment takes the blank lines after it along. In a code block it is ordinary text. */
const CODE_OR_COMMENT = /^(?<code>(?<fence>```|~~~)[^]*?\n\k<fence>)|^<!--(?:(?!-->)[^])*-->[ \t]*(?:\r?\n)*/gm

export interface Length {
  readonly lines: number
  /** The lines that are loaded in full. */
  readonly loadedLines: number
}

/** Front matter, comments and blank lines at either end are not loaded, so they do not count. */
export const measure = (file: string): Length => {
  const text = file.replace(FRONT_MATTER, "").replace(CODE_OR_COMMENT, "$<code>").trim()
  const lines = text.split("\n").length
  const fitting = text.length <= MAX_CHARACTERS ? lines : text.slice(0, MAX_CHARACTERS + 1).split("\n").length - 1
  return { lines, loadedLines: Math.min(fitting, MAX_LINES) }
}
