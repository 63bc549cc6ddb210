/** The options with which a shell prints what it runs: `-x`, `-v`, and their names after `-o`. */
import * as Names from "../Names.ts"
import type { Word } from "../Word.ts"

/** Whether the arguments of `set` or of a shell switch tracing on or off. `undefined` means no change. */
export const switchedBy = (args: ReadonlyArray<Word>): boolean | undefined => {
  let isOn: boolean | undefined
  let before = ""
  for (const { text } of args) {
    if (/^[-+]\w*o$/.test(before)) isOn = Names.has("xtrace verbose", text) ? before.startsWith("-") : isOn
    else if (!/^[-+]-?\w/.test(text)) break
    else if (/^[-+]\w*[xv]/.test(text)) isOn = text.startsWith("-")
    before = text
  }
  return isOn
}
