/** What tmux reports, and which of its panes is a session's. */
import type { Variables } from "../base/System.ts"
import * as Text from "../base/Text.ts"
import * as Shield from "../shield/Shield.ts"
import type { ScreenLocation } from "./ScreenLocation.ts"

export interface Server {
  readonly socket: string
  readonly pid: string
}

export interface Pane {
  readonly server: Server
  readonly id: string
  readonly tty: string
  /** The id of the tmux session, such as `$3`. Its name could be any text. */
  readonly session: string
  readonly isAttached: boolean
  readonly window: string
  readonly folder: string
}

export interface Client {
  readonly tty: string
  readonly session: string
}

/** `$TMUX` is `socket,pid,session`, and the socket's path may hold commas. */
export const serverOf = ({ TMUX = "" }: Variables): Server | undefined => {
  const [, socket, pid] = /^(.+),(\d+),-?\d+$/s.exec(TMUX) ?? []
  return socket === undefined || pid === undefined ? undefined : { socket, pid }
}

export const PANE_FORMAT =
  "#{pid}\t#{pane_id}\t#{pane_tty}\t#{session_id}\t#{session_attached}\t#{window_name}\t#{pane_current_path}"

export const parsePanes = (socket: string, listing: string): ReadonlyArray<Pane> =>
  listing.split("\n").flatMap((row) => {
    const [pid = "", id = "", tty = "", session = "", clients = "", window = "", ...folder] = row.split("\t")
    const pane = { server: { socket, pid }, id, tty, session, isAttached: clients !== "0", window }
    return /^%\d+$/.test(id) ? [{ ...pane, folder: folder.join("\t") }] : []
  })

export const CLIENT_FORMAT = "#{client_activity} #{session_id} #{client_tty}"

/** The one that was used last comes first. */
export const parseClients = (listing: string): ReadonlyArray<Client> =>
  listing
    .split("\n")
    .toSorted((one, other) => Number.parseInt(other, 10) - Number.parseInt(one, 10))
    .flatMap((row) => {
      const [, session, tty] = row.split(" ")
      return session && tty ? [{ session, tty }] : []
    })

/** Pane ids start again with each server, so the server must be the same process too. */
export const isRecorded = (pane: Pane, terminal: Variables): boolean => {
  const server = serverOf(terminal)
  if (server === undefined)
    return terminal.tty === undefined ? pane.id === terminal.TMUX_PANE : pane.tty === terminal.tty
  return pane.id === terminal.TMUX_PANE && pane.server.socket === server.socket && pane.server.pid === server.pid
}

/** Whether tmux's error says that the server has ended, as opposed to not answering. */
export const hasEnded = (error: string): boolean => /no server running|No such file|Connection refused/.test(error)

export type Clue = "pane" | "project name" | "folder"

export type Search =
  | { readonly _tag: "Found"; readonly pane: Pane; readonly by: Clue }
  | { readonly _tag: "Ambiguous"; readonly count: number; readonly by: Clue }
  | { readonly _tag: "Missing" }

/** `taken` are the terminals of the deck and of the other sessions. A match by name or folder skips them. */
export const find = (panes: ReadonlyArray<Pane>, place: ScreenLocation, taken: ReadonlyArray<Variables>): Search => {
  // A window that is linked into several tmux sessions is listed once for each. An attached one is preferred.
  const attachedLast = panes.toSorted((one, other) => Number(one.isAttached) - Number(other.isAttached))
  const distinct = [...new Map(attachedLast.map((pane) => [`${pane.server.socket} ${pane.id}`, pane])).values()]
  const free = distinct.filter((pane) => !taken.some((terminal) => isRecorded(pane, terminal)))
  const isInFolder = ({ folder }: Pane): boolean => place.folders.includes(folder)
  const named = free.filter(({ window }) => window === place.project)
  const clues: ReadonlyArray<readonly [Clue, ReadonlyArray<Pane>]> = [
    ["pane", distinct.filter((pane) => isRecorded(pane, place.terminal))],
    ["project name", named.length > 1 && named.some(isInFolder) ? named.filter(isInFolder) : named],
    ["folder", free.filter(isInFolder)],
  ]
  for (const [by, [pane, ...more]] of clues) {
    if (pane === undefined) continue
    return more.length === 0 ? { _tag: "Found", pane, by } : { _tag: "Ambiguous", count: more.length + 1, by }
  }
  return { _tag: "Missing" }
}

/** The end of what a program that has ended left in its pane, as one masked line. */
export const lastWords = (screen: string): string => {
  const lines = Shield.mask(screen, "en")
    .split("\n")
    .map((line) => Text.plain(line).trim())
  return Text.clip(
    lines
      .filter((line) => line !== "" && !line.startsWith("Pane is dead"))
      .slice(-3)
      .join(" "),
    300,
  )
}

/** tmux expands `#(…)` in names and folders, and reads a final `;` as the end of a command. */
export const literal = (text: string): string => text.replaceAll("#", "##").replace(/;$/, "\\;")
