/** Runs the programs that control a terminal. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import type { Command } from "../../domain/terminal/Place.ts"
import * as Text from "../../domain/text/Text.ts"
import { Processes } from "../../services/Processes.ts"

export class TerminalError extends Data.TaggedError("TerminalError")<{
  readonly message: string
  /** The session's pane or tab no longer exists. */
  readonly isGone?: boolean
}> {}

/** The output of a command that must succeed. */
export const output = ({ argv, ...options }: Command): Effect.Effect<string, TerminalError, Processes> =>
  Processes.use((processes) => processes.run(argv, options)).pipe(
    Effect.mapError(({ message }) => new TerminalError({ message })),
    Effect.flatMap(({ exitCode, stdout, stderr }) =>
      exitCode === 0
        ? Effect.succeed(stdout)
        : new TerminalError({ message: `${argv[0]} failed: ${Text.plain(stderr).trim() || `exit ${exitCode}`}` }),
    ),
  )

/** `-u` keeps tabs and other letters than ASCII in what tmux prints, whatever the locale. */
export const tmux = (socket: string, ...args: ReadonlyArray<string>): Effect.Effect<string, TerminalError, Processes> =>
  output({ argv: ["tmux", "-u", "-S", socket, ...args] })
