/** The terminal programs whose tabs can be focused and opened, behind one interface. */
import type { Variables } from "../base/System.ts"
import * as AppleScript from "./AppleScript.ts"
import { type Command, type ScreenLocation, SESSION_PROGRAM } from "./ScreenLocation.ts"

export interface TerminalApp {
  readonly name: string
  /** Nothing if the place holds no clue that this program understands. */
  readonly focus: (place: ScreenLocation) => Command | undefined
  /** How many tabs matched, from what `focus` printed when it succeeded. */
  readonly matches: (stdout: string) => number
  /** A tab with a new session. `own` is the environment of the tab that asks. */
  readonly open: (folder: string, own: Variables) => Command
}

const byTty =
  (focus: (tty: string) => Command): TerminalApp["focus"] =>
  ({ terminal: { tty } }) =>
    tty === undefined ? undefined : focus(tty)

const isNumber = (text: string | undefined): text is string => /^\d+$/.test(text ?? "")

const iTerm: TerminalApp = {
  name: "iTerm2",
  focus: byTty(AppleScript.focusITerm),
  matches: Number,
  open: (folder) => AppleScript.openITerm(folder),
}

const terminalApp: TerminalApp = {
  name: "Terminal",
  focus: byTty(AppleScript.focusTerminal),
  matches: Number,
  open: (folder) => AppleScript.openTerminal(folder),
}

const ghostty: TerminalApp = {
  name: "Ghostty",
  focus: ({ folders }) => (folders.length === 0 ? undefined : AppleScript.focusGhostty(...folders)),
  matches: Number,
  open: (folder) => AppleScript.openGhostty(folder),
}

const wezTerm: TerminalApp = {
  name: "WezTerm",
  focus: ({ terminal: { WEZTERM_PANE, WEZTERM_UNIX_SOCKET } }) =>
    isNumber(WEZTERM_PANE)
      ? {
          argv: ["wezterm", "cli", "activate-pane", "--pane-id", WEZTERM_PANE],
          env: WEZTERM_UNIX_SOCKET === undefined ? {} : { WEZTERM_UNIX_SOCKET },
        }
      : undefined,
  matches: () => 1,
  open: (folder) => ({ argv: ["wezterm", "cli", "spawn", "--cwd", folder, "--", SESSION_PROGRAM] }),
}

/** Without a socket, `kitten` would talk through the terminal that the deck draws on. */
const kitten = ({ KITTY_LISTEN_ON = "" }: Variables, ...args: ReadonlyArray<string>): Command => ({
  argv: ["kitten", "@", `--to=${KITTY_LISTEN_ON}`, ...args],
})

const kitty: TerminalApp = {
  name: "kitty",
  focus: ({ terminal }) =>
    isNumber(terminal.KITTY_WINDOW_ID)
      ? kitten(terminal, "focus-window", `--match=id:${terminal.KITTY_WINDOW_ID}`)
      : undefined,
  matches: () => 1,
  open: (folder, own) => kitten(own, "launch", "--type=tab", `--cwd=${folder}`, SESSION_PROGRAM),
}

/** `TERM_PROGRAM` decides. Inside tmux it names tmux, and what the server inherited is the best clue left. */
export const detect = (variables: Variables, isMacos: boolean): TerminalApp | undefined => {
  const { TERM_PROGRAM, ITERM_SESSION_ID, WEZTERM_PANE, KITTY_LISTEN_ON } = variables
  // kitty sets no TERM_PROGRAM, and is of use only with a socket for remote control.
  const inherited = KITTY_LISTEN_ON ? kitty : WEZTERM_PANE ? wezTerm : ITERM_SESSION_ID && isMacos ? iTerm : undefined
  switch (TERM_PROGRAM?.toLowerCase()) {
    case "iterm.app":
      return isMacos ? iTerm : undefined
    case "apple_terminal":
      return isMacos ? terminalApp : undefined
    case "ghostty":
      return isMacos ? ghostty : undefined
    case "wezterm":
      return wezTerm
    case "kitty":
    case "tmux":
    case undefined:
      return inherited
    default:
      return undefined
  }
}
