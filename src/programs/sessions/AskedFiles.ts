/**
 * The requests whose answers are not in the history yet. They are files and not a document, because under managed
 * settings a command hook stores them and the engine settles them.
 */
import * as Effect from "effect/Effect"
import * as Asked from "../../domain/sessions/Asked.ts"
import * as OneLine from "../../domain/sessions/OneLine.ts"
import type { Request } from "../../domain/sessions/Request.ts"
import type { FileError } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import type { Session } from "../../services/Session.ts"
import type { Settings } from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as HistoryLog from "./HistoryLog.ts"

export const add = (request: Request, headline: string): Effect.Effect<void, never, State> =>
  State.use((state) => state.save(Asked.path(request), { request: { ...request, input: null }, headline })).pipe(
    Log.ignore("An answer will be missing from the history."),
  )

export const remove = (request: Request): Effect.Effect<void, never, State> =>
  State.use((state) => state.remove(Asked.path(request))).pipe(Log.ignore("An answer may be in the history twice."))

export const all = Effect.fnUntraced(function* (
  session: string,
): Effect.fn.Return<ReadonlyArray<Asked.Asked>, FileError, State> {
  const [state, folder] = [yield* State, Asked.folder(session)]
  const names = (yield* state.list(folder)).filter(({ name }) => name.endsWith(".json"))
  const found = yield* Effect.forEach(names, ({ name }) => state.load(`${folder}/${name}`, Asked.schema()))
  return found.filter((asked) => asked !== undefined)
})

export const settle = Effect.fnUntraced(function* (
  { request, headline }: Asked.Asked,
  verdict: Asked.Verdict,
): Effect.fn.Return<void, never, Session | Settings | State> {
  const [kind, what] = Asked.describe(verdict)
  yield* remove(request)
  const summary = OneLine.start(`${what}: ${headline}`)
  yield* HistoryLog.recordOwn({ kind, summary, request: request.id, isInferred: true })
})
