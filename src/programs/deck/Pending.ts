/** One session's stored requests, and what the host says about that session. */
import * as Effect from "effect/Effect"
import * as HostSession from "../../domain/deck/HostSession.ts"
import * as Request from "../../domain/deck/Request.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import { State } from "../../services/State.ts"

/** Where they lie, below the state folder. */
export const paths = (session: string): Effect.Effect<ReadonlyArray<string>, never, State> =>
  State.use((state) => state.list(Request.FOLDER)).pipe(
    Effect.map((entries) => entries.filter(({ name }) => name.startsWith(`${session}.`) && name.endsWith(".json"))),
    Effect.map((entries) => entries.map(({ name }) => `${Request.FOLDER}/${name}`)),
    Effect.orElseSucceed(() => []),
  )

export const of = Effect.fnUntraced(function* (session: string) {
  const state = yield* State
  const requests = yield* Effect.forEach(yield* paths(session), (path) => state.load(path, Request.Request))
  return requests.filter((request) => request !== undefined)
})

export const stands = Effect.fnUntraced(
  function* (request: Request.Name) {
    const state = yield* State
    return (yield* Files.use((files) => files.stat(state.absolute(Request.path(request))))) !== undefined
  },
  Effect.orElseSucceed(() => false),
)

export const withdraw = (request: Request.Name): Effect.Effect<void, never, State> =>
  Effect.ignore(State.use((state) => state.remove(Request.path(request))))

export const host = Effect.fnUntraced(
  function* (pid: number | null) {
    if (pid === null) return undefined
    const path = HostSession.path((yield* Environment).folders, pid)
    return HostSession.decode((yield* Files.use((files) => files.read(path, HostSession.MAX_BYTES))) ?? "")
  },
  Effect.orElseSucceed(() => undefined),
)
