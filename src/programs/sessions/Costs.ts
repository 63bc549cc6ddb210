/** What all sessions have cost. Today's total is kept apart from the history, so it also works without one. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Cost from "../../domain/sessions/Cost.ts"
import type { FileError } from "../../services/Files.ts"
import type { Settings } from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as HistoryLog from "./HistoryLog.ts"

export const today: Effect.Effect<Cost.Day, never, State> = Effect.zipWith(
  State.use((state) => state.load(Cost.DAY_FILE, Cost.Day)),
  Clock.currentTimeMillis,
  Cost.today,
)

/** Gives the day with its new total. */
export const add = Effect.fnUntraced(function* (
  project: string,
  costUsd: number,
): Effect.fn.Return<Cost.Day, FileError, Settings | State> {
  const state = yield* State
  yield* HistoryLog.append("costs", { project, costUsd })
  const raised = Effect.map(today, (day) => ({ ...day, costUsd: day.costUsd + costUsd }))
  return yield* state.locked(
    Cost.DAY_FILE,
    Effect.tap(raised, (day) => state.save(Cost.DAY_FILE, day)),
  )
})
