import * as Key from "../../domain/deck/tui/Key.ts"

/** An Escape that nothing follows within this time is the key itself. */
const ESCAPE_MS = 25
const PASTE_MS = 1000

/** Turns a terminal's input into keys, and holds back a sequence that arrives in pieces. */
export const reader = (emit: (input: Key.Input) => void): ((chunk: string) => void) => {
  let held = ""
  let timer: NodeJS.Timeout | undefined
  const giveUp = (): void => {
    if (held === "\x1b") emit({ _tag: "Key", key: "escape" })
    held = ""
  }
  return (chunk) => {
    clearTimeout(timer)
    const { inputs, rest } = Key.decode(held + chunk)
    held = rest
    inputs.forEach(emit)
    if (rest !== "") timer = setTimeout(giveUp, rest === "\x1b" ? ESCAPE_MS : PASTE_MS).unref()
  }
}
