/** The handoff log. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Stored from "../../domain/store/Stored.ts"
import { State } from "../../services/State.ts"
import * as Shelf from "./Shelf.ts"
import * as Log from "../../services/Log.ts"

export const LOG = `${Shelf.WORK}/log.jsonl`

export const log = (event: string, details: object): Effect.Effect<void, never, State> =>
  Effect.flatMap(Clock.currentTimeMillis, (at) =>
    State.use((state) => state.append(LOG, Stored.encode({ at, event, ...details }))),
  ).pipe(Log.ignore("The handoff log was not written."))
