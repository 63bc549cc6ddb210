/** Turns the bytes that a terminal sends into keys. */

export type Input =
  /** One character, or a name such as `up`, `enter` or `ctrl-c`. */
  | { readonly _tag: "Key"; readonly key: string }
  /** Pasted text is never a command. */
  | { readonly _tag: "Paste"; readonly text: string }

const NAMES: Readonly<Record<string, string>> = {
  "\r": "enter",
  "\n": "enter",
  "\t": "tab",
  "\b": "backspace",
  "\x7f": "backspace",
  "\x1b": "escape",
  "[A": "up",
  "[B": "down",
  "[C": "right",
  "[D": "left",
  "[H": "home",
  "[F": "end",
  "[Z": "shift-tab",
  "[1~": "home",
  "[4~": "end",
  "[5~": "page-up",
  "[6~": "page-down",
  "[7~": "home",
  "[8~": "end",
}

/** A paste, a control sequence, a key with Alt, or one character. */
const TOKEN = /\x1b\[200~(.*?)\x1b\[201~|\x1b(\[[0-?]*[ -/]*[@-~]|O.)|\x1b[^\x1b]|./gsu
const UNFINISHED = /\x1b\[200~(?!.*\x1b\[201~).*$|\x1b(?:\[[0-?]*[ -/]*|O)?$/s

const nameOf = (token: string, sequence: string | undefined): string | undefined => {
  if (sequence !== undefined) return NAMES[sequence.replace(/^O/, "[")]
  if (token.startsWith("\x1b")) return NAMES[token]
  return NAMES[token] ?? (token < " " ? `ctrl-${String.fromCharCode(token.charCodeAt(0) + 96)}` : token)
}

/** `rest` is the start of a sequence whose end has not arrived. Sequences without a name are dropped. */
export const decode = (text: string): { readonly inputs: ReadonlyArray<Input>; readonly rest: string } => {
  const end = UNFINISHED.exec(text)?.index ?? text.length
  const inputs = [...text.slice(0, end).matchAll(TOKEN)].flatMap(([token, pasted, sequence]): ReadonlyArray<Input> => {
    if (pasted !== undefined) return [{ _tag: "Paste", text: pasted }]
    const key = nameOf(token, sequence)
    return key === undefined ? [] : [{ _tag: "Key", key }]
  })
  return { inputs, rest: text.slice(end) }
}

export const isCharacter = (key: string): boolean => /^.$/su.test(key)
