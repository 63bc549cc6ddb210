/** The text as one word of a POSIX shell. */
export const forShell = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`

/** The words in one line, with quotes only around those that are empty or hold a space. */
export const spaced = (words: ReadonlyArray<string>): string =>
  words.map((word) => (/\s|^$/.test(word) ? forShell(word) : word)).join(" ")
