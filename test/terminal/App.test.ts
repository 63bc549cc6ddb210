import { assert, it } from "vitest"
import * as Jump from "../../src/programs/terminal/Jump.ts"
import * as NewSession from "../../src/programs/terminal/NewSession.ts"
import * as StandIn from "./StandIn.ts"

const FOLDER = `it's "x" & y`
const tty = "/dev/ttys004"
const place = (terminal) => ({ terminal: { ...terminal, tty }, project: "app", folders: ["/work/app"] })

const APPS = [
  { name: "iTerm2", own: { TERM_PROGRAM: "iTerm.app" }, focus: ["osascript", "-", tty] },
  { name: "Terminal", own: { TERM_PROGRAM: "Apple_Terminal" }, focus: ["osascript", "-", tty] },
  { name: "Ghostty", own: { TERM_PROGRAM: "ghostty" }, focus: ["osascript", "-", "/work/app"] },
  {
    name: "WezTerm",
    own: { TERM_PROGRAM: "WezTerm", WEZTERM_PANE: "7" },
    focus: ["wezterm", "cli", "activate-pane", "--pane-id", "7"],
    open: (folder) => ["wezterm", "cli", "spawn", "--cwd", folder, "--", "claude"],
  },
  {
    name: "kitty",
    own: { KITTY_WINDOW_ID: "3", KITTY_LISTEN_ON: "unix:kitty.sock" },
    focus: ["kitten", "@", "--to=unix:kitty.sock", "focus-window", "--match=id:3"],
    open: (folder) => ["kitten", "@", "--to=unix:kitty.sock", "launch", "--type=tab", `--cwd=${folder}`, "claude"],
  },
]

it.each(APPS)("$name focuses a tab and opens one, with values as arguments only", async (app) => {
  const { name, own, focus, open = (folder) => ["osascript", "-", folder] } = app
  const { box, calls, run } = StandIn.make({ osascript: { prints: "1" }, wezterm: {}, kitten: {} })
  box.write(`${FOLDER}/file`, "")
  assert.deepStrictEqual(await run(Jump.to(place(own), []), "macos"), { _tag: "Focused", where: `its ${name} tab` })
  assert.strictEqual(await run(NewSession.inFolder(FOLDER), "macos", own), `a new ${name} tab`)
  assert.deepStrictEqual(
    calls().map(({ argv }) => argv),
    [focus, open(`${box.project}/${FOLDER}`)],
  )
  for (const { argv, stdin } of calls()) {
    assert.notMatch(stdin, /ttys004|work\/app|it's/)
    if (argv[0] === "osascript") assert.include(stdin, `tell application "${name}"`)
  }
})

it.each([
  ["2", "2 Ghostty tabs share its folder, so the focus stays here"],
  ["0", "its Ghostty tab is gone"],
])("says so when %s tabs match", async (prints, message) => {
  const { run } = StandIn.make({ osascript: { prints } })
  assert.strictEqual((await run(Jump.to(place({ TERM_PROGRAM: "ghostty" }), []), "macos")).message, message)
})

it("talks to the WezTerm that the session runs in", async () => {
  const { box, calls, run } = StandIn.make({ wezterm: {} })
  const socket = `${box.home}/gui.sock`
  await run(Jump.to(place({ WEZTERM_PANE: "1", WEZTERM_UNIX_SOCKET: socket }), []), "linux")
  assert.strictEqual(calls()[0].env.WEZTERM_UNIX_SOCKET, socket)
})

it("names a program that is missing, and a terminal that cannot open tabs", async () => {
  const { run } = StandIn.make({})
  assert.strictEqual(
    (await run(Jump.to(place({ WEZTERM_PANE: "1" }), []), "linux")).message,
    "wezterm is not installed",
  )
  assert.include((await run(NewSession.inFolder("."), "linux")).message, "run the deck in tmux")
})
