import type { Variables } from "../host/Variables.ts"

const NAMES = [
  "TMUX",
  "TMUX_PANE",
  "TERM_PROGRAM",
  "TERM_SESSION_ID",
  "ITERM_SESSION_ID",
  "WEZTERM_PANE",
  "WEZTERM_UNIX_SOCKET",
  "KITTY_WINDOW_ID",
  "KITTY_LISTEN_ON",
  "WT_SESSION",
] as const

/** Identifies a session's terminal by its own environment, never by what has the focus. */
export const of = (variables: Variables, tty: string | undefined): Readonly<Record<string, string>> =>
  Object.fromEntries([...NAMES.map((name) => [name, variables[name]]), ["tty", tty]].filter(([, value]) => value))

/** What a process reads from, if that is a terminal. */
export const device = (input: string | undefined): string | undefined =>
  /^\/dev\/(pts|tty)/.test(input ?? "") ? input : undefined
