/** The terminal that the deck has taken over. Its layer restores the terminal when it closes. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Line } from "../domain/base/Line.ts"
import type { Size } from "../domain/deck/tui/Box.ts"
import type { Event } from "../domain/deck/tui/Tui.ts"
import type { Argv, ProcessError } from "./Processes.ts"

export class Screen extends Context.Service<
  Screen,
  {
    readonly size: Effect.Effect<Size>
    /** Waits for the next event. */
    readonly next: Effect.Effect<Event>
    /** Repaints the lines that differ from the last frame. */
    readonly draw: (frame: ReadonlyArray<Line>) => Effect.Effect<void>
    /** For sequences that draw nothing: the bell, a notification. */
    readonly signal: (sequence: string) => Effect.Effect<void>
    /** Gives the terminal to another program until it ends. */
    readonly lend: (argv: Argv) => Effect.Effect<void, ProcessError>
    /** Stops the process, as Ctrl-Z does in a shell, until it is continued. */
    readonly suspend: Effect.Effect<void>
  }
>()("watchdeck/Screen") {}
