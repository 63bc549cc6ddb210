/** Keeps each project's mode of autonomous handoff. */
import * as Effect from "effect/Effect"
import * as Mode from "../../domain/handoff/Mode.ts"
import type { FileError } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import type { Shelf } from "./Shelf.ts"

const pathOf = ({ work }: Shelf): string => `${work}/mode.json`

export const read = (shelf: Shelf): Effect.Effect<Mode.Mode, never, State> =>
  State.use((state) => Effect.map(state.load(pathOf(shelf), Mode.Mode), (mode) => mode ?? Mode.initial))

export const change = (
  shelf: Shelf,
  next: (mode: Mode.Mode) => Mode.Mode,
): Effect.Effect<Mode.Mode, FileError, State> =>
  State.use((state) =>
    state.locked(
      pathOf(shelf),
      read(shelf).pipe(
        Effect.map(next),
        Effect.tap((mode) => state.save(pathOf(shelf), mode)),
      ),
    ),
  )
