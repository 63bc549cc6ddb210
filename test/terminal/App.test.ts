import { assert, it } from "vitest"
import * as ScreenLocation from "../../src/domain/terminal/ScreenLocation.ts"
import * as Jump from "../../src/programs/terminal/Jump.ts"
import * as NewSession from "../../src/programs/terminal/NewSession.ts"
import * as StandIn from "./StandIn.ts"

const FOLDER = `it's "x" & y`
const tty = "/dev/ttys004"
const LINE = 'exec /bin/sh "$WATCHDECK_LAUNCH"'
const inShell = (...shell: string[]) => ["/usr/bin/env", "WATCHDECK_LAUNCH=SCRIPT", ...shell, "-i", "-c", LINE]
const IN_SHELL = inShell("/bin/zsh", "-l")
const start = (folder: string) => NewSession.start({ folder, prompt: "", inWorktree: false })
const KITTY = { KITTY_WINDOW_ID: "3", KITTY_LISTEN_ON: "unix:kitty.sock" }
const place = (terminal) => ({ terminal: { ...terminal, tty }, project: "app", folders: ["/work/app"] })

const APPS = [
  { name: "iTerm2", own: { TERM_PROGRAM: "iTerm.app" }, focus: ["osascript", "-", tty] },
  { name: "Terminal", own: { TERM_PROGRAM: "Apple_Terminal" }, focus: ["osascript", "-", tty] },
  {
    name: "Ghostty",
    own: { TERM_PROGRAM: "ghostty" },
    focus: ["osascript", "-", tty, "/work/app"],
    open: (folder) => ["osascript", "-", "SCRIPT", folder],
  },
  {
    name: "WezTerm",
    own: { TERM_PROGRAM: "WezTerm", WEZTERM_PANE: "7" },
    focus: ["wezterm", "cli", "activate-pane", "--pane-id", "7"],
    open: (folder) => ["wezterm", "cli", "spawn", "--cwd", folder, "--", ...IN_SHELL],
  },
  {
    name: "kitty",
    own: KITTY,
    focus: ["kitten", "@", "--to=unix:kitty.sock", "focus-window", "--match=id:3"],
    open: (folder) => ["kitten", "@", "--to=unix:kitty.sock", "launch", "--type=tab", `--cwd=${folder}`, ...IN_SHELL],
  },
]

it.each(APPS)("$name focuses a tab and opens one, with values as arguments only", async (app) => {
  const { name, own, focus, open = () => ["osascript", "-", "SCRIPT"] } = app
  const { box, calls, run } = StandIn.make({ osascript: { prints: "1" }, wezterm: {}, kitten: {} })
  box.write(`${FOLDER}/file`, "")
  assert.deepStrictEqual(await run(Jump.to(place(own), []), "macos"), { _tag: "Focused", where: `its ${name} tab` })
  assert.strictEqual(await run(start(FOLDER), "macos", { ...own, SHELL: "" }), `a new ${name} tab`)
  assert.deepStrictEqual(
    calls().map(({ argv }) => argv.map((word) => word.replace(/\/.*start\.sh$/, "SCRIPT"))),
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
  const { run } = StandIn.make({ claude: {} })
  assert.strictEqual(
    (await run(Jump.to(place({ WEZTERM_PANE: "1" }), []), "linux")).message,
    "wezterm is not installed",
  )
  assert.include((await run(start("."), "linux")).message, "tmux is not installed")
})

it("uses `kitty @` where there is no kitten", async () => {
  const { calls, run } = StandIn.make({ kitty: {} })
  assert.strictEqual((await run(Jump.to(place(KITTY), []), "linux")).where, "its kitty tab")
  assert.strictEqual(await run(start("."), "linux", KITTY), "a new kitty tab")
  assert.deepStrictEqual(
    calls().map(({ argv }) => argv.slice(0, 4).join(" ")),
    ["kitty @ --to=unix:kitty.sock focus-window", "kitty @ --to=unix:kitty.sock launch"],
  )
})

it("does not try kitty after kitten has run and failed", async () => {
  const { calls, run } = StandIn.make({ kitten: { status: 1, prints: "Remote control is disabled" }, kitty: {} })
  assert.include((await run(start("."), "linux", KITTY)).message, "Remote control is disabled")
  assert.lengthOf(calls(), 1)
})

it.each([{ WEZTERM_PANE: "1" }, KITTY])(
  "finds a claude that only the shell's startup files add to PATH: %j",
  async (own) => {
    const { box, run } = StandIn.make({})
    // Starts the tab's program as a terminal would, without the deck's PATH.
    const terminal = `#!/bin/sh\nuntil [ "$1" = /usr/bin/env ]; do shift; done\nPATH=/nowhere exec "$@"\n`
    for (const name of ["wezterm", "kitten"]) box.write(`${box.home}/bin/${name}`, terminal, 0o755)
    box.write(`${box.home}/tools/claude`, "#!/bin/sh\necho the stand-in ran >ran\n", 0o755)
    box.write(
      `${box.home}/.bash_profile`,
      "case $- in *i*) PATH=$HOME/tools:/usr/bin:/bin ;; *) PATH=/nowhere ;; esac\n",
    )
    await run(start("."), "macos", { ...own, SHELL: "/bin/bash" })
    assert.include(box.read("ran"), "the stand-in ran")
  },
)

it.each([
  ["linux", "/usr/bin/fish", inShell("/usr/bin/fish", "-l")],
  ["linux", "", inShell("/bin/sh", "-l")],
  ["macos", "/bin/tcsh", inShell("/bin/tcsh")],
  ["windows", "/usr/bin/bash", ["claude"]],
])("starts a session on %s with the shell %j", async (platform, SHELL, expected) =>
  assert.deepStrictEqual(
    ScreenLocation.sessionInShell({ argv: ["claude"], script: "SCRIPT" }, { SHELL }, platform),
    expected,
  ),
)

it("asks Ghostty for a tab by its tty alone, or by its folder alone", async () => {
  const { calls, run } = StandIn.make({ osascript: { prints: "1" } })
  const terminal = { TERM_PROGRAM: "ghostty" }
  await run(Jump.to({ ...place(terminal), folders: [] }, []), "macos")
  await run(Jump.to({ ...place(terminal), terminal }, []), "macos")
  assert.deepStrictEqual(
    calls().map(({ argv }) => argv.slice(2)),
    [[tty], ["", "/work/app"]],
  )
  assert.match(calls()[0].stdin, /try\n.*tty of theTerminal.*end try.*working directory/s)
})
