/** Brings a session's tmux pane or terminal tab to the front. */
import * as Effect from "effect/Effect"
import type { Variables } from "../../domain/base/System.ts"
import * as SessionList from "../../domain/sessions/SessionList.ts"
import * as Resumption from "../../domain/terminal/Resumption.ts"
import * as ScreenLocation from "../../domain/terminal/ScreenLocation.ts"
import * as TerminalApp from "../../domain/terminal/TerminalApp.ts"
import * as Tmux from "../../domain/terminal/Tmux.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { Processes } from "../../services/Processes.ts"
import * as ClaudeCommand from "./ClaudeCommand.ts"
import * as NewWindow from "./NewWindow.ts"
import { fail, output, panes, tmux } from "./TerminalCommand.ts"

export type Arrival =
  | { readonly _tag: "Focused"; readonly where: string }
  /** No terminal shows the session. The caller can run this command in its own terminal. */
  | { readonly _tag: "Detached"; readonly attach: ScreenLocation.Command["argv"] }

const focusTab = Effect.fnUntraced(function* (app: TerminalApp.TerminalApp, place: ScreenLocation.ScreenLocation) {
  const command = app.focus(place)
  if (command === undefined) return yield* fail("unsupported", `nothing identifies its ${app.name} tab`)
  const stdout = yield* output(command)
  const count = app.printsCount ? Number(stdout) : 1
  if (count === 1) return `its ${app.name} tab`
  return yield* count > 1
    ? fail("ambiguous", `${count} ${app.name} tabs share its folder, so the focus stays here`)
    : fail("gone", `its ${app.name} tab is gone`)
})

/** The sockets of `tmux` and `tmux -L name`. */
const namedSockets = Effect.gen(function* () {
  const { TMUX_TMPDIR } = (yield* Environment).variables
  const folder = `${TMUX_TMPDIR || "/tmp"}/tmux-${(yield* output({ argv: ["id", "-u"] })).trim()}`
  const real = (yield* Files.use((files) => files.realPath(folder))) ?? folder
  return (yield* Files.use((files) => files.list(real))).map(({ name }) => `${real}/${name}`)
}).pipe(Log.orElseQuietly("tmux's sockets could not be listed.", []))

const search = Effect.fnUntraced(function* (place: ScreenLocation.ScreenLocation, taken: ReadonlyArray<Variables>) {
  const socketsOf = (terminals: ReadonlyArray<Variables>) => terminals.flatMap((it) => Tmux.serverOf(it)?.socket ?? [])
  const among = Effect.fnUntraced(function* (sockets: ReadonlyArray<string>) {
    const listings = yield* Effect.forEach(new Set(sockets), panes, { concurrency: 4 })
    return Tmux.find(listings.filter((some) => some !== undefined).flat(), place, taken)
  })
  const near = yield* among(socketsOf([place.terminal]))
  if (near._tag === "Found" && near.by === "pane") return near
  return yield* among([...socketsOf([place.terminal, ...taken]), ...(yield* namedSockets)])
})

const focusPane = Effect.fnUntraced(function* ({ server: { socket }, id, session }: Tmux.Pane, where: string) {
  const { variables, platform } = yield* Environment
  const target = `${session}:.${id}`
  yield* tmux(socket, "select-window", "-t", target, ";", "select-pane", "-t", id)
  const clients = Tmux.parseClients(yield* tmux(socket, "list-clients", "-F", Tmux.CLIENT_FORMAT))
  const client = clients.find((one) => one.session === session) ?? clients[0]
  if (client === undefined)
    return { _tag: "Detached", attach: ["tmux", "-S", socket, "attach-session", "-t", session] } satisfies Arrival

  const isOwnServer = Tmux.serverOf(variables)?.socket === socket
  // On its own server, tmux knows which client the request came from.
  yield* tmux(socket, "switch-client", ...(isOwnServer ? [] : ["-c", client.tty]), "-t", session)
  if (isOwnServer) return { _tag: "Focused", where } satisfies Arrival

  const app = TerminalApp.detect(variables, platform === "macos")
  const tab = { terminal: { tty: client.tty }, project: "", folders: [] }
  const isRaised = app !== undefined && (yield* Effect.isSuccess(focusTab(app, tab)))
  return { _tag: "Focused", where: isRaised ? where : `${where}, in the terminal on ${client.tty}` } satisfies Arrival
})

/** `others` are the terminals of the other sessions. */
export const to = Effect.fnUntraced(function* (place: ScreenLocation.ScreenLocation, others: ReadonlyArray<Variables>) {
  const { variables, platform } = yield* Environment
  const isInTmux = place.terminal.TMUX_PANE !== undefined
  // A session without the plugin records no variables, and most likely shares the deck's kind of terminal.
  const isDescribed = Object.keys(place.terminal).some((name) => name !== "tty")
  const app = isInTmux ? undefined : TerminalApp.detect(isDescribed ? place.terminal : variables, platform === "macos")
  if (app !== undefined) return { _tag: "Focused", where: yield* focusTab(app, place) } satisfies Arrival

  const found = yield* search(place, [variables, ...others])
  if (found._tag === "Found")
    return yield* focusPane(
      found.pane,
      `tmux pane ${found.pane.id}${found.by === "pane" ? "" : `, found by ${found.by}`}`,
    )
  if (found._tag === "Ambiguous")
    return yield* fail("ambiguous", `${found.count} tmux panes match its ${found.by}, so the focus stays here`)
  if (isInTmux) return yield* fail("gone", "its tmux pane is gone")
  return yield* fail("unsupported", "it runs neither in tmux nor in a terminal that can switch tabs")
})

/** In tmux, a background session gets a window, which later jumps find by its name. */
const attach = Effect.fnUntraced(function* (row: SessionList.Row, job: string) {
  const { variables, folders, platform } = yield* Environment
  const claudeFolder = Resumption.claudeFolder(row, folders, variables)
  const argv = [yield* ClaudeCommand.program, "attach", job] as const
  const socket = Tmux.serverOf(variables)?.socket
  if (socket === undefined) {
    const setting = claudeFolder === undefined ? ["-u", "CLAUDE_CONFIG_DIR"] : [`CLAUDE_CONFIG_DIR=${claudeFolder}`]
    return { _tag: "Detached", attach: platform === "windows" ? argv : ["env", ...setting, ...argv] } satisfies Arrival
  }
  const name = `claude-${job}`
  const open = (yield* panes(socket))?.find(({ window }) => window === name)
  if (open !== undefined) return yield* focusPane(open, `tmux pane ${open.id}`)
  const window = yield* NewWindow.open({ name, folder: row.cwd, argv, claudeFolder, takesFocus: true })
  return { _tag: "Focused", where: `attached in ${window.description}` } satisfies Arrival
}, Effect.scoped)

/** A session without the plugin has recorded no tty, but its process has one. */
export const toSession = Effect.fnUntraced(function* (row: SessionList.Row, sessions: SessionList.SessionList) {
  const { pid, driver, cwd, workingCopy } = row
  if (SessionList.isLost(row))
    return yield* fail("unsupported", `it is lost, and \`watchdeck resume ${row.id}\` reopens it`)
  if (row.job !== undefined) return yield* attach(row, row.job)
  if (!row.attended) return yield* fail("unsupported", "it runs without a terminal")
  const tty = driver === "unguarded" && pid !== null ? yield* Processes.use((it) => it.tty(pid)) : row.terminal.tty
  return yield* to(
    { terminal: { ...row.terminal, tty }, project: SessionList.project(row), folders: [cwd, workingCopy ?? cwd] },
    sessions.rows.flatMap(({ id, terminal }) => (id === row.id ? [] : [terminal])),
  )
})

/** The next one after the session in view. A tmux key binding does not get `TMUX_PANE`, so tmux is asked for it. */
export const nextNeedingAttention = Effect.fnUntraced(function* ({ rows }: SessionList.SessionList) {
  const { variables } = yield* Environment
  const socket = Tmux.serverOf(variables)?.socket
  const current: Effect.Effect<string | undefined, Error, Processes> = socket
    ? tmux(socket, "display-message", "-p", "#{pane_id}")
    : Effect.undefined
  const pane = yield* current.pipe(Log.orElseQuietly("The current pane is unknown.", ""))
  const own = { ...variables, TMUX_PANE: pane?.trim() }
  return ScreenLocation.nextNeedingAttention(rows, ({ terminal }) => ScreenLocation.isHere(terminal, own))
})
