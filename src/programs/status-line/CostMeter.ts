/** Counts a reading of the session's cost. */
import * as Effect from "effect/Effect"
import type { Beacon } from "../../domain/sessions/Beacon.ts"
import * as Cost from "../../domain/sessions/Cost.ts"
import * as HistoryFile from "../../domain/sessions/HistoryFile.ts"
import type { Core } from "../../services/Core.ts"
import type { FileError } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import * as BudgetWatch from "../notify/BudgetWatch.ts"
import * as Costs from "../sessions/Costs.ts"

/** Adds the rise since the last reading to the day's total at once, so that a kill loses nothing that was seen. */
export const note = Effect.fnUntraced(
  function* (
    beacon: Beacon,
    usd: number | null | undefined,
  ): Effect.fn.Return<void, FileError, Core | Session.Session> {
    if (usd === null || usd === undefined) return
    const rise = yield* Session.modify(Cost.meter, (meter) => Cost.advance(meter, { pid: beacon.pid, usd }))
    if (rise === 0) return
    // An engine that is restarted must not count the same rise again.
    yield* Session.Session.use(({ flushOnly }) => flushOnly(Cost.meter))
    yield* BudgetWatch.check(yield* Costs.add(HistoryFile.project(beacon), rise))
  },
  Effect.uninterruptible,
  Log.ignore("A cost was not counted."),
)
