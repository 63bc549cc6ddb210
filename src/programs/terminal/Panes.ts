/** Asks tmux which panes there are. */
import * as Effect from "effect/Effect"
import type { Roster } from "../../domain/deck/Roster.ts"
import * as Tmux from "../../domain/terminal/Tmux.ts"
import { Processes } from "../../services/Processes.ts"
import * as Run from "./Run.ts"

/** None, if the server has ended. Nothing, if it cannot be asked. */
export const of = (socket: string): Effect.Effect<ReadonlyArray<Tmux.Pane> | undefined, never, Processes> =>
  Effect.match(Run.tmux(socket, "list-panes", "-a", "-F", Tmux.PANE_FORMAT), {
    onSuccess: (listing) => Tmux.parsePanes(socket, listing),
    onFailure: ({ message }) => (Tmux.hasEnded(message) ? [] : undefined),
  })

/** The ids of the sessions that have outlived the pane which they recorded. One call for each server. */
export const orphans = Effect.fnUntraced(function* ({ rows }: Roster) {
  const { pidSpace } = yield* Processes.use((processes) => processes.machine)
  // In another container, the same path is another socket.
  const local = rows.filter((row) => row.attended && row.pidSpace === pidSpace && row.terminal.TMUX_PANE !== undefined)
  const found: Array<string> = []
  for (const socket of new Set(local.flatMap(({ terminal }) => Tmux.serverOf(terminal)?.socket ?? []))) {
    const panes = yield* of(socket)
    for (const { id, terminal } of local.filter((row) => Tmux.serverOf(row.terminal)?.socket === socket))
      if (panes?.some((pane) => Tmux.isRecorded(pane, terminal)) === false) found.push(id)
  }
  return found
})
