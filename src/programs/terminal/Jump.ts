/** Brings a session's tmux pane or terminal tab to the front. */
import * as Effect from "effect/Effect"
import type { Variables } from "../../domain/base/System.ts"
import * as SessionList from "../../domain/sessions/SessionList.ts"
import * as ScreenLocation from "../../domain/terminal/ScreenLocation.ts"
import * as TerminalApp from "../../domain/terminal/TerminalApp.ts"
import * as Tmux from "../../domain/terminal/Tmux.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { Processes } from "../../services/Processes.ts"
import * as TerminalCommand from "./TerminalCommand.ts"

export type Arrival =
  | { readonly _tag: "Focused"; readonly where: string }
  /** No terminal shows that tmux server. The caller can give its own to this command. */
  | { readonly _tag: "Detached"; readonly attach: ScreenLocation.Command["argv"] }

const focusTab = Effect.fnUntraced(function* (app: TerminalApp.TerminalApp, place: ScreenLocation.ScreenLocation) {
  const command = app.focus(place)
  if (command === undefined)
    return yield* new TerminalCommand.TerminalError({ message: `nothing identifies its ${app.name} tab` })
  const count = app.matches(yield* TerminalCommand.output(command))
  if (count === 1) return `its ${app.name} tab`
  return yield* new TerminalCommand.TerminalError(
    count > 1
      ? { message: `${count} ${app.name} tabs share its folder, so the focus stays here` }
      : { message: `its ${app.name} tab is gone`, isGone: true },
  )
})

/** The sockets of `tmux` and `tmux -L name`. */
const namedSockets = Effect.gen(function* () {
  const { TMUX_TMPDIR } = (yield* Environment).variables
  const folder = `${TMUX_TMPDIR || "/tmp"}/tmux-${(yield* TerminalCommand.output({ argv: ["id", "-u"] })).trim()}`
  const real = (yield* Files.use((files) => files.realPath(folder))) ?? folder
  return (yield* Files.use((files) => files.list(real))).map(({ name }) => `${real}/${name}`)
}).pipe(Log.orElseQuietly("tmux's clients could not be listed.", []))

const search = Effect.fnUntraced(function* (place: ScreenLocation.ScreenLocation, taken: ReadonlyArray<Variables>) {
  const socketsOf = (terminals: ReadonlyArray<Variables>) => terminals.flatMap((it) => Tmux.serverOf(it)?.socket ?? [])
  const among = (sockets: ReadonlyArray<string>) =>
    Effect.forEach(new Set(sockets), TerminalCommand.panes, { concurrency: 4 }).pipe(
      Effect.map((panes) =>
        Tmux.find(
          panes.flatMap((some) => some ?? []),
          place,
          taken,
        ),
      ),
    )
  const near = yield* among(socketsOf([place.terminal]))
  if (near._tag === "Found" && near.by === "pane") return near
  return yield* among([...socketsOf([place.terminal, ...taken]), ...(yield* namedSockets)])
})

const focusPane = Effect.fnUntraced(function* ({ server: { socket }, id, session }: Tmux.Pane, where: string) {
  const { variables, platform } = yield* Environment
  const target = `${session}:.${id}`
  yield* TerminalCommand.tmux(socket, "select-window", "-t", target, ";", "select-pane", "-t", id)
  const clients = Tmux.parseClients(yield* TerminalCommand.tmux(socket, "list-clients", "-F", Tmux.CLIENT_FORMAT))
  const client = clients.find((one) => one.session === session) ?? clients[0]
  if (client === undefined)
    return { _tag: "Detached", attach: ["tmux", "-S", socket, "attach-session", "-t", session] } satisfies Arrival

  const isOwnServer = Tmux.serverOf(variables)?.socket === socket
  // On its own server, tmux knows which client the request came from.
  yield* TerminalCommand.tmux(socket, "switch-client", ...(isOwnServer ? [] : ["-c", client.tty]), "-t", session)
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
  switch (found._tag) {
    case "Found":
      return yield* focusPane(
        found.pane,
        `tmux pane ${found.pane.id}${found.by === "pane" ? "" : `, found by ${found.by}`}`,
      )
    case "Ambiguous":
      return yield* new TerminalCommand.TerminalError({
        message: `${found.count} tmux panes match its ${found.by}, so the focus stays here`,
      })
    case "Missing":
      return yield* new TerminalCommand.TerminalError(
        isInTmux
          ? { message: "its tmux pane is gone", isGone: true }
          : { message: "it runs neither in tmux nor in a terminal that can be told to switch tabs" },
      )
  }
})

/** A session without the plugin has recorded no tty, but its process has one. */
export const toSession = Effect.fnUntraced(function* (row: SessionList.Row, roster: SessionList.SessionList) {
  const { pid, driver, cwd, workingCopy } = row
  if (!row.attended) return yield* new TerminalCommand.TerminalError({ message: "it runs without a terminal" })
  const tty = driver === "unguarded" && pid !== null ? yield* Processes.use((it) => it.tty(pid)) : row.terminal.tty
  return yield* to(
    { terminal: { ...row.terminal, tty }, project: SessionList.project(row), folders: [cwd, workingCopy ?? cwd] },
    roster.rows.flatMap(({ id, terminal }) => (id === row.id ? [] : [terminal])),
  )
})

/** The next session that needs attention, counting from the one in view. A tmux key binding is not told its pane. */
export const nextInRound = Effect.fnUntraced(function* ({ rows }: SessionList.SessionList) {
  const { variables } = yield* Environment
  const socket = Tmux.serverOf(variables)?.socket
  const shown =
    socket &&
    (yield* TerminalCommand.tmux(socket, "display-message", "-p", "#{pane_id}").pipe(
      Log.orElseQuietly("The current pane is unknown.", ""),
    ))
  const own = { ...variables, TMUX_PANE: shown?.trim() }
  return ScreenLocation.nextNeedingAttention(rows, ({ terminal }) => ScreenLocation.isHere(terminal, own))
})
