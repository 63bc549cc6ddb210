/** Runs the programs that control a terminal. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import type { SessionList } from "../../domain/sessions/SessionList.ts"
import type { Command } from "../../domain/terminal/ScreenLocation.ts"
import * as Tmux from "../../domain/terminal/Tmux.ts"
import type { FileError } from "../../services/Files.ts"
import * as Processes from "../../services/Processes.ts"

export class TerminalError extends Data.TaggedError("TerminalError")<{
  readonly reason: "gone" | "ambiguous" | "unsupported" | "bad folder" | "running" | "failed"
  readonly message: string
}> {}

export const fail = (reason: TerminalError["reason"], message: string): Effect.Effect<never, TerminalError> =>
  Effect.fail(new TerminalError({ reason, message }))

export type Failure = TerminalError | Processes.ProcessError | Processes.ExitError | FileError

export const isMissing = (error: Failure): boolean =>
  error._tag === "ProcessError" && error.reason === "is not installed"

type Output = ReturnType<typeof Processes.output>

export const output = ({ argv, alternative, ...options }: Command): Output =>
  Effect.catch(Processes.output(argv, options), (error) =>
    alternative !== undefined && isMissing(error)
      ? Processes.output([alternative, ...argv.slice(1)], options)
      : Effect.fail(error),
  )

/** With `-u`, tmux prints tabs and non-ASCII letters unchanged in every locale. */
export const tmux = (socket: string, ...args: Array<string>): Output =>
  output({ argv: ["tmux", "-u", "-S", socket, ...args] })

/** The panes of a tmux server: an empty list if it has ended, and `undefined` if it could not be asked. */
export const panes = (socket: string) =>
  Effect.match(tmux(socket, "list-panes", "-a", "-F", Tmux.PANE_FORMAT), {
    onSuccess: (listing) => Tmux.parsePanes(socket, listing),
    onFailure: ({ reason }) => (Tmux.hasEnded(reason) ? [] : undefined),
  })

/** The ids of the sessions whose recorded pane has been closed. It calls tmux once for each server. */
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
