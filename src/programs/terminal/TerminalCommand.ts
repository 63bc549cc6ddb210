/** Runs the programs that control a terminal. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import type { SessionList } from "../../domain/sessions/SessionList.ts"
import type { Command } from "../../domain/terminal/ScreenLocation.ts"
import * as Tmux from "../../domain/terminal/Tmux.ts"
import * as Processes from "../../services/Processes.ts"

export class TerminalError extends Data.TaggedError("TerminalError")<{
  readonly message: string
  /** The session's pane or tab no longer exists. */
  readonly isGone?: boolean
}> {}

/** The output of a command that must succeed. */
export const output = ({ argv, ...options }: Command): Effect.Effect<string, TerminalError, Processes.Processes> =>
  Effect.mapError(Processes.output(argv, options), ({ message }) => new TerminalError({ message }))

/** `-u` keeps tabs and other letters than ASCII in what tmux prints, whatever the locale. */
export const tmux = (
  socket: string,
  ...args: ReadonlyArray<string>
): Effect.Effect<string, TerminalError, Processes.Processes> => output({ argv: ["tmux", "-u", "-S", socket, ...args] })

// Asks tmux which panes there are.

/** None, if the server has ended. Nothing, if it cannot be asked. */
export const panes = (
  socket: string,
): Effect.Effect<ReadonlyArray<Tmux.Pane> | undefined, never, Processes.Processes> =>
  Effect.match(tmux(socket, "list-panes", "-a", "-F", Tmux.PANE_FORMAT), {
    onSuccess: (listing) => Tmux.parsePanes(socket, listing),
    onFailure: ({ message }) => (Tmux.hasEnded(message) ? [] : undefined),
  })

/** The ids of the sessions that have outlived the pane which they recorded. One call for each server. */
export const orphans = Effect.fnUntraced(function* ({ rows }: SessionList) {
  const { pidSpace } = yield* Processes.Processes.use((processes) => processes.machine)
  // In another container, the same path is another socket.
  const local = rows.filter((row) => row.attended && row.pidSpace === pidSpace && row.terminal.TMUX_PANE !== undefined)
  const found: Array<string> = []
  for (const socket of new Set(local.flatMap(({ terminal }) => Tmux.serverOf(terminal)?.socket ?? []))) {
    const open = yield* panes(socket)
    for (const { id, terminal } of local.filter((row) => Tmux.serverOf(row.terminal)?.socket === socket))
      if (open?.some((pane) => Tmux.isRecorded(pane, terminal)) === false) found.push(id)
  }
  return found
})
