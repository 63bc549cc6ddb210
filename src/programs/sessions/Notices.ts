/** Posts and reads the notices of the status line and the band. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Notice from "../../domain/sessions/Notice.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import { State } from "../../services/State.ts"

/** Sets a notice for this session, or removes it if `notice` is undefined. */
export const post = (key: string, notice: Notice.Notice | undefined): Effect.Effect<void, never, Session.Session> =>
  Session.update(Notice.document, (board) => Notice.pin(board, key, notice))

/** The same for all sessions. */
export const broadcast = (key: string, notice: Notice.Notice | undefined): Effect.Effect<void, never, State> =>
  State.use((state) =>
    state.locked(
      Notice.SHARED_PATH,
      Effect.flatMap(state.load(Notice.SHARED_PATH, Notice.Board), (board) => {
        const next = Notice.pin(board, key, notice)
        return next === undefined || next === board ? Effect.void : state.save(Notice.SHARED_PATH, next)
      }),
    ),
  ).pipe(Log.ignore("A notice for all sessions was not saved."))

/** The notices that this session shows now, by key. */
export const current: Effect.Effect<ReadonlyMap<string, Notice.Notice>, never, Session.Session | State> = Effect.gen(
  function* () {
    const shared = yield* State.use((state) => state.load(Notice.SHARED_PATH, Notice.Board))
    const own = yield* Session.read(Notice.document)
    return Notice.standing([shared, own], yield* Clock.currentTimeMillis)
  },
)
