/** The round through the sessions that need attention. */
import * as Roster from "../deck/Roster.ts"
import type { Variables } from "../host/Variables.ts"
import * as Tmux from "./Tmux.ts"

const TAB_NAMES = ["WEZTERM_PANE", "KITTY_WINDOW_ID", "TERM_SESSION_ID"]

/** Whether a program with these variables runs in the session's own pane or tab. */
export const isHere = (terminal: Variables, own: Variables): boolean =>
  terminal.TMUX_PANE === undefined
    ? TAB_NAMES.some((name) => own[name] !== undefined && own[name] === terminal[name])
    : terminal.TMUX_PANE === own.TMUX_PANE && Tmux.serverOf(terminal)?.socket === Tmux.serverOf(own)?.socket

/** The one after the current, or the most urgent. */
export const next = (
  rows: ReadonlyArray<Roster.Row>,
  isCurrent: (row: Roster.Row) => boolean,
): Roster.Row | undefined => {
  const needy = rows.filter((row) => row.attended && Roster.needsAttention(row))
  return needy[(needy.findIndex(isCurrent) + 1) % needy.length]
}
