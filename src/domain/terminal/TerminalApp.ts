/** The terminal programs whose tabs can be focused and opened, behind one interface. */
import type { Variables } from "../base/System.ts"
import * as AppleScript from "./AppleScript.ts"
import { type Command, type Prepared, type ScreenLocation, sessionInShell } from "./ScreenLocation.ts"

export interface TerminalApp {
  readonly name: string
  /** Gives `undefined` if the location has nothing by which this terminal can find a tab. */
  readonly focus: (place: ScreenLocation) => Command | undefined
  /** Whether the `focus` command prints how many tabs matched. Otherwise its success means that one did. */
  readonly printsCount?: boolean
  /** Opens a tab with a new session. `own` is the deck's environment. */
  readonly open: (launch: Prepared, own: Variables, platform: string) => Command
}

const isNumber = (text: string | undefined): text is string => /^\d+$/.test(text ?? "")

const iTerm: TerminalApp = {
  name: "iTerm2",
  focus: ({ terminal: { tty } }) => (tty === undefined ? undefined : AppleScript.focusITerm(tty)),
  printsCount: true,
  open: ({ script }) => AppleScript.openITerm(script),
}

const terminalApp: TerminalApp = {
  name: "Terminal",
  focus: ({ terminal: { tty } }) => (tty === undefined ? undefined : AppleScript.focusTerminal(tty)),
  printsCount: true,
  open: ({ script }) => AppleScript.openTerminal(script),
}

const ghostty: TerminalApp = {
  name: "Ghostty",
  focus: ({ terminal: { tty = "" }, folders }) =>
    tty === "" && folders.length === 0 ? undefined : AppleScript.focusGhostty(tty, ...folders),
  printsCount: true,
  open: ({ script, folder }) => AppleScript.openGhostty(script, folder),
}

const wezTerm: TerminalApp = {
  name: "WezTerm",
  focus: ({ terminal: { WEZTERM_PANE: pane, WEZTERM_UNIX_SOCKET } }) => {
    const env = WEZTERM_UNIX_SOCKET === undefined ? {} : { WEZTERM_UNIX_SOCKET }
    return isNumber(pane) ? { argv: ["wezterm", "cli", "activate-pane", "--pane-id", pane], env } : undefined
  },
  open: (launch, own, platform) => ({
    argv: ["wezterm", "cli", "spawn", "--cwd", launch.folder, "--", ...sessionInShell(launch, own, platform)],
  }),
}

/** Without a socket, `kitten` would talk through the terminal that the deck draws on. */
const kitten = ({ KITTY_LISTEN_ON = "" }: Variables, ...args: ReadonlyArray<string>): Command => ({
  argv: ["kitten", "@", `--to=${KITTY_LISTEN_ON}`, ...args],
  // kitty 0.26 and earlier have no `kitten`.
  alternative: "kitty",
})

const kitty: TerminalApp = {
  name: "kitty",
  focus: ({ terminal }) =>
    isNumber(terminal.KITTY_WINDOW_ID)
      ? kitten(terminal, "focus-window", `--match=id:${terminal.KITTY_WINDOW_ID}`)
      : undefined,
  open: (launch, own, platform) =>
    kitten(own, "launch", "--type=tab", `--cwd=${launch.folder}`, ...sessionInShell(launch, own, platform)),
}

const ON_MACOS = new Map(Object.entries({ "iterm.app": iTerm, apple_terminal: terminalApp, ghostty }))

/** Goes by `TERM_PROGRAM`. kitty does not set it and tmux overwrites it, so there the other variables decide. */
export const detect = (variables: Variables, isMacos: boolean): TerminalApp | undefined => {
  const program = variables.TERM_PROGRAM?.toLowerCase()
  if (program === "wezterm") return wezTerm
  if (program !== undefined && program !== "kitty" && program !== "tmux")
    return isMacos ? ON_MACOS.get(program) : undefined
  // kitty can be controlled only if it listens on a socket.
  if (variables.KITTY_LISTEN_ON) return kitty
  if (variables.WEZTERM_PANE) return wezTerm
  return variables.ITERM_SESSION_ID && isMacos ? iTerm : undefined
}
