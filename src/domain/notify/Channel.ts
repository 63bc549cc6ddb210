/** The commands and escape sequences that deliver an alert on each system. */
import type { Variables } from "../base/System.ts"
import * as Text from "../base/Text.ts"
import * as AppleScript from "../terminal/AppleScript.ts"
import type { Command } from "../terminal/ScreenLocation.ts"
import type { Alert, Kind } from "./Alert.ts"

export const BELL = "\x07"
const MAX_LENGTH = 160

const SOUNDS: Readonly<Record<Kind, { readonly macos: string; readonly freedesktop: string }>> = {
  permission: { macos: "Sosumi", freedesktop: "dialog-warning" },
  question: { macos: "Ping", freedesktop: "message" },
  failed: { macos: "Basso", freedesktop: "dialog-error" },
  lost: { macos: "Basso", freedesktop: "dialog-error" },
  budget: { macos: "Funk", freedesktop: "dialog-warning" },
  finished: { macos: "Glass", freedesktop: "complete" },
}

const tidy = (text: string): string => Text.clip(Text.plain(text), MAX_LENGTH)

/** Players to try, in order. */
export const sound = (kind: Kind, isMacos: boolean): ReadonlyArray<Command> => {
  const { macos, freedesktop } = SOUNDS[kind]
  const file = `/usr/share/sounds/freedesktop/stereo/${freedesktop}.oga`
  return isMacos
    ? [{ argv: ["afplay", `/System/Library/Sounds/${macos}.aiff`] }]
    : [{ argv: ["canberra-gtk-play", "-i", freedesktop] }, { argv: ["pw-play", file] }, { argv: ["paplay", file] }]
}

/** Over SSH, the system's notifications would appear on the wrong machine. */
export const hasDesktop = (variables: Variables, isMacos: boolean): boolean =>
  !variables.SSH_CONNECTION && (isMacos || Boolean(variables.DISPLAY || variables.WAYLAND_DISPLAY))

/** `notify-send` reads backslash escapes in a body, and its server reads markup. */
const asBody = (text: string): string =>
  text.replaceAll("\\", "\\\\").replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")

export const system = ({ title, body }: Alert, isMacos: boolean): Command =>
  isMacos
    ? AppleScript.notify(tidy(title), tidy(body))
    : { argv: ["notify-send", "--app-name=watchdeck", "--", tidy(title), asBody(tidy(body))] }

const forTerminal = (title: string, body: string, variables: Variables): string => {
  const { TERM = "", TERM_PROGRAM, LC_TERMINAL, ITERM_SESSION_ID, KITTY_WINDOW_ID } = variables
  if (KITTY_WINDOW_ID || TERM.includes("kitty")) return `\x1b]99;;${title}: ${body}\x1b\\`
  // A text that starts with a number would be one of the commands that share OSC 9.
  if (TERM_PROGRAM === "iTerm.app" || LC_TERMINAL === "iTerm2" || ITERM_SESSION_ID)
    return `\x1b]9;watchdeck: ${title}: ${body}\x1b\\`
  return `\x1b]777;notify;${title.replaceAll(";", ",")};${body.replaceAll(";", ",")}\x1b\\`
}

/** Only one kind of sequence is sent, because a terminal that knows several kinds would show each of them. */
export const sequence = ({ title, body }: Alert, variables: Variables): string => {
  const bare = forTerminal(tidy(title), tidy(body), variables)
  return variables.TMUX ? `\x1bPtmux;${bare.replaceAll("\x1b", "\x1b\x1b")}\x1b\\` : bare
}
