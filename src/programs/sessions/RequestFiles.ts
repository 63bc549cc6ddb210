/** The files of one session's open requests. */
import * as Effect from "effect/Effect"
import * as Request from "../../domain/sessions/Request.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"

/** Their paths, below the state folder. */
export const paths = (session: string): Effect.Effect<ReadonlyArray<string>, never, State> =>
  State.use((state) => state.list(Request.FOLDER)).pipe(
    Effect.map((entries) => entries.filter(({ name }) => name.startsWith(`${session}.`) && name.endsWith(".json"))),
    Effect.map((entries) => entries.map(({ name }) => `${Request.FOLDER}/${name}`)),
    Log.orElse("The requests could not be listed.", []),
  )

export const stands = Effect.fnUntraced(
  function* (request: Request.FileName) {
    const state = yield* State
    return (yield* Files.use((files) => files.stat(state.absolute(Request.path(request))))) !== undefined
  },
  Log.orElse("A request could not be checked.", false),
)

export const withdraw = (request: Request.FileName): Effect.Effect<void, never, State> =>
  State.use((state) => state.remove(Request.path(request))).pipe(Log.ignore("A request could not be removed."))
