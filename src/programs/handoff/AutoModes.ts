/** Keeps each project's mode of autonomous handoff. */
import * as Effect from "effect/Effect"
import * as AutoMode from "../../domain/handoff/AutoMode.ts"
import type { FileError } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import type { BriefFolder } from "./Briefs.ts"

const pathOf = ({ work }: BriefFolder): string => `${work}/mode.json`

export const read = (shelf: BriefFolder): Effect.Effect<AutoMode.AutoMode, never, State> =>
  State.use((state) => Effect.map(state.load(pathOf(shelf), AutoMode.AutoMode), (mode) => mode ?? AutoMode.initial))

export const change = (
  shelf: BriefFolder,
  next: (mode: AutoMode.AutoMode) => AutoMode.AutoMode,
): Effect.Effect<AutoMode.AutoMode, FileError, State> =>
  State.use((state) =>
    state.locked(
      pathOf(shelf),
      read(shelf).pipe(
        Effect.map(next),
        Effect.tap((mode) => state.save(pathOf(shelf), mode)),
      ),
    ),
  )
