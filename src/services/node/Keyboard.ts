/** Reads keys with Node's decoder, and adds what it lacks: whole pastes, the mouse, and long control sequences. */
import * as readline from "node:readline"
import { PassThrough } from "node:stream"
import type { Event } from "../../domain/deck/tui/Tui.ts"

/** An Escape that nothing follows within this time is the Escape key, and not the start of a sequence. */
const ESCAPE_MS = 25
/** A paste or a sequence that stalls for this long is dropped. */
const STALL_MS = 1000
const [PASTE_START, PASTE_END] = ["\x1b[200~", "\x1b[201~"]
/** Node gives up early on a sequence that it does not know. The rest would arrive as keys, perhaps as `y`. */
const UNFINISHED = /^\x1b+\[[0-?]*[ -/]*$/

const MOUSE = /^\x1b\[<(\d+);(\d+);(\d+)M$/
const BUTTONS: Readonly<Record<string, "click" | "up" | "down">> = { 0: "click", 64: "up", 65: "down" }

const mouseOf = (sequence: string): Event | undefined => {
  const [, button = "", column, row] = MOUSE.exec(sequence) ?? []
  const action = BUTTONS[button]
  return action && { _tag: "Mouse", action, column: Number(column) - 1, row: Number(row) - 1 }
}

const nameOf = ({ sequence = "", name, ctrl, meta, shift }: readline.Key): string | undefined => {
  if (/^\P{Cc}$/u.test(sequence)) return sequence
  if (sequence === "\n") return "ctrl-j"
  if (sequence === "\x1b\r") return "alt-enter"
  // Node names a sequence that it does not know "undefined".
  if (name === undefined || name === "undefined" || (meta && name !== "escape")) return undefined
  return `${ctrl ? "ctrl-" : ""}${shift ? "shift-" : ""}${name === "return" ? "enter" : name}`
}

/** Makes `input` emit `keypress` events, and gives the listener for them. */
export const listener = (input: NodeJS.ReadableStream, emit: (event: Event) => void) => {
  readline.emitKeypressEvents(
    input,
    readline.createInterface({ input: new PassThrough(), escapeCodeTimeout: ESCAPE_MS }),
  )
  let unfinished = ""
  let pasted: string | undefined
  let lastAt = 0
  return (_: unknown, pressed: readline.Key): void => {
    const { sequence = "" } = pressed
    if (Date.now() - lastAt > STALL_MS) [unfinished, pasted] = ["", undefined]
    lastAt = Date.now()
    if (pasted !== undefined) {
      pasted += sequence
      if (!sequence.endsWith("~") || !pasted.endsWith(PASTE_END)) return
      emit({ _tag: "Paste", text: pasted.slice(0, -PASTE_END.length) })
      pasted = undefined
    } else if (sequence.endsWith(PASTE_START)) pasted = ""
    else {
      const key = unfinished === "" ? nameOf(pressed) : undefined
      const event = key === undefined ? mouseOf(unfinished + sequence) : ({ _tag: "Key", key } as const)
      unfinished = UNFINISHED.test(unfinished + sequence) ? unfinished + sequence : ""
      if (event !== undefined) emit(event)
    }
  }
}
