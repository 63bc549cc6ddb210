/** Stores whether the automatic handoff is on for each project. */
import * as Effect from "effect/Effect"
import * as AutoMode from "../../domain/handoff/AutoMode.ts"
import { State } from "../../services/State.ts"
import type { BriefFolder } from "./Briefs.ts"

const pathOf = ({ work }: BriefFolder): string => `${work}/mode.json`

export const read = (folder: BriefFolder): Effect.Effect<AutoMode.AutoMode, never, State> =>
  State.use((state) => Effect.map(state.load(pathOf(folder), AutoMode.AutoMode), (mode) => mode ?? AutoMode.initial))

export const change = Effect.fnUntraced(function* (folder: BriefFolder, next: AutoMode.Change) {
  const state = yield* State
  const update = Effect.flatMap(read(folder), (mode) => state.save(pathOf(folder), next(mode)))
  yield* state.locked(pathOf(folder), update)
})
