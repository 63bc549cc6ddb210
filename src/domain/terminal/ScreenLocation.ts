/** Where a session is on screen, and which session to go to next. */
import type { Variables } from "../base/System.ts"
import * as SessionList from "../sessions/SessionList.ts"
import type { Launch } from "./Launch.ts"
import * as Tmux from "./Tmux.ts"

export interface ScreenLocation {
  /** The session's own terminal variables, and its `tty`. */
  readonly terminal: Variables
  readonly project: string
  /** The session's folder, then its working copy. */
  readonly folders: ReadonlyArray<string>
}

/** A program to start, never through a shell. */
export interface Command {
  readonly argv: readonly [program: string, ...args: ReadonlyArray<string>]
  /** A program that takes the same arguments, for when the first one is not installed. */
  readonly alternative?: string
  readonly env?: Readonly<Record<string, string>>
  readonly stdin?: string
}

/** A launch, and the path of the script that carries it out. */
export type Prepared = Launch & { readonly script: string }

/**
 * Runs the session through the user's shell. A terminal that was started from the desktop has only the system's
 * PATH, and the folders of `claude` and `node` are added by a shell's login or interactive startup files.
 */
export const sessionInShell = (
  { argv, script }: Prepared,
  { SHELL }: Variables,
  platform: string,
): ReadonlyArray<string> => {
  if (platform === "windows") return argv
  const shell = SHELL || (platform === "macos" ? "/bin/zsh" : "/bin/sh")
  // csh and tcsh accept -l only as their sole option.
  const options = [...(/(^|\/)t?csh$/.test(shell) ? [] : ["-l"]), "-i", "-c"]
  return ["/usr/bin/env", `WATCHDECK_LAUNCH=${script}`, shell, ...options, 'exec /bin/sh "$WATCHDECK_LAUNCH"']
}

const TAB_NAMES = ["WEZTERM_PANE", "KITTY_WINDOW_ID", "TERM_SESSION_ID"]

/** Whether a program with these variables runs in the session's own pane or tab. */
export const isHere = (terminal: Variables, own: Variables): boolean =>
  terminal.TMUX_PANE === undefined
    ? TAB_NAMES.some((name) => own[name] !== undefined && own[name] === terminal[name])
    : terminal.TMUX_PANE === own.TMUX_PANE && Tmux.serverOf(terminal)?.socket === Tmux.serverOf(own)?.socket

/** The one after the current session, or the most urgent if the current one needs no attention. */
export const nextNeedingAttention = (
  rows: ReadonlyArray<SessionList.Row>,
  isCurrent: (row: SessionList.Row) => boolean,
): SessionList.Row | undefined => {
  const waiting = rows.filter((row) => (row.attended || row.job !== undefined) && SessionList.needsAttention(row))
  return waiting[(waiting.findIndex(isCurrent) + 1) % waiting.length]
}
