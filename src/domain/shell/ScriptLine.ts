/** A place in a script, a Makefile or a task file. */

export interface ScriptLine {
  /** The absolute path of the file. */
  readonly path: string
  /** Counted from 1. */
  readonly line: number
}

/** For a text that begins at `start`, gives the place of each offset in it. */
export const locator = (text: string, start: ScriptLine): ((offset: number) => ScriptLine) => {
  const breaks = Array.from(text.matchAll(/\n/g), ({ index }) => index)
  return (offset) => {
    let [low, high] = [0, breaks.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((breaks[middle] ?? offset) < offset) low = middle + 1
      else high = middle
    }
    return { path: start.path, line: start.line + low }
  }
}
