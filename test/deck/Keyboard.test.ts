import { PassThrough } from "node:stream"
import { afterEach, assert, it, vi } from "vitest"
import * as Keyboard from "../../src/services/node/Keyboard.ts"
import { until } from "../support/Rig.ts"

function keyboard() {
  const input = new PassThrough()
  const keys: string[] = []
  input.on(
    "keypress",
    Keyboard.listener(input, (event) =>
      keys.push(event.key ?? (event.action ? `${event.action} ${event.column},${event.row}` : `pasted ${event.text}`)),
    ),
  )
  return { keys, type: (...chunks: string[]) => chunks.forEach((chunk) => input.emit("data", Buffer.from(chunk))) }
}

afterEach(() => void vi.useRealTimers())

it.each([
  [["j\r\x03\x1b[A\x1bOB\x1b[6~é🙂"], ["j", "enter", "ctrl-c", "up", "down", "pagedown", "é", "🙂"]],
  [
    ["Y \t\x1b[Z\x7f\b\n\x1b[1~\x1b[F"],
    ["Y", " ", "tab", "shift-tab", "backspace", "backspace", "ctrl-j", "home", "end"],
  ],
  [["\x1by\x1b[?62;22y"], []],
  [["\x1b[?2026;2$y\x1b[121;133u\x1b[<0;10;10mk"], ["k"]],
  [
    ["\x1b[<0;121;3M\x1b[<64;1;1M\x1b[<6", "5;2;2M\x1b[<2;1;1M\x1b\r"],
    ["click 120,2", "up 0,0", "down 1,1", "alt-enter"],
  ],
  [["k\x1b[1;"], ["k"]],
  [
    ["k\x1b[1;", "5Cj"],
    ["k", "ctrl-right", "j"],
  ],
  [["\x1b[200~y\r\x1b[201~q"], ["pasted y\r", "q"]],
  [["\x1b[200~yes"], []],
  [
    ["\x1b[20", "0~yes\x1b[", "\x1b[201", "~q"],
    ["pasted yes\x1b[", "q"],
  ],
])("decodes %j", (chunks, expected) => {
  const { keys, type } = keyboard()
  type(...chunks)
  assert.deepStrictEqual(keys, expected)
})

it("takes an Escape that nothing follows for the key", async () => {
  const { keys, type } = keyboard()
  type("\x1b")
  await until(() => keys.length > 0)
  type("y")
  assert.deepStrictEqual(keys, ["escape", "y"])
})

it("reads keys again after a paste whose end never comes", () => {
  vi.useFakeTimers({ toFake: ["Date"] })
  const { keys, type } = keyboard()
  type("\x1b[200~yes")
  vi.setSystemTime(Date.now() + 2000)
  type("q")
  assert.deepStrictEqual(keys, ["q"])
})
