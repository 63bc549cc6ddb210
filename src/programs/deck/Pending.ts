/** The files of one session's open requests. */
import * as Effect from "effect/Effect"
import * as Spool from "../../domain/deck/Spool.ts"
import { Files } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import * as Log from "../../services/Log.ts"

/** Where they lie, below the state folder. */
export const paths = (session: string): Effect.Effect<ReadonlyArray<string>, never, State> =>
  State.use((state) => state.list(Spool.FOLDER)).pipe(
    Effect.map((entries) => entries.filter(({ name }) => Spool.isRequestOf(session, name))),
    Effect.map((entries) => entries.map(({ name }) => `${Spool.FOLDER}/${name}`)),
    Log.orElse("The requests could not be listed.", []),
  )

export const stands = Effect.fnUntraced(
  function* (request: Spool.Name) {
    const state = yield* State
    return (yield* Files.use((files) => files.stat(state.absolute(Spool.request(request))))) !== undefined
  },
  Log.orElse("A request could not be looked at.", false),
)

export const withdraw = (request: Spool.Name): Effect.Effect<void, never, State> =>
  State.use((state) => state.remove(Spool.request(request))).pipe(Log.ignore("A request could not be removed."))
