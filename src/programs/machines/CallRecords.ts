/**
 * Makes a call take effect once or not at all. Whoever creates the call's file first decides: the server that got
 * the call, or the server that is asked about it after the connection has broken.
 */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as Schema from "effect/Schema"
import * as Stored from "../../domain/base/Stored.ts"
import * as Pacing from "../../domain/machines/Pacing.ts"
import { Reply } from "../../domain/machines/Protocol.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import type { FileError } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"

const FOLDER = "remote-calls"
const KEPT_MS = 7 * Pacing.SETTLE_MS
/** Longer than an answer or a prompt takes. */
const AWAIT_RESULT = { schedule: Schedule.spaced(100), times: 80 }
const UNFINISHED: Reply = { _tag: "Unfinished" }
const WITHDRAWN: Reply = { _tag: "Withdrawn" }

const Record = Schema.Struct({ reply: Reply })

const path = (id: string): string => `${FOLDER}/${id}.json`

const claim = (id: string, reply: Reply): Effect.Effect<boolean, FileError, State> =>
  State.use((state) => state.create(path(id), Stored.encode({ reply })))

const awaitResult = (id: string): Effect.Effect<Reply, never, State> =>
  State.use((state) => state.load(path(id), Record)).pipe(
    Effect.map((record) => record?.reply ?? UNFINISHED),
    Effect.repeat({ ...AWAIT_RESULT, while: ({ _tag }) => _tag === "Unfinished" }),
  )

const removeOld: Effect.Effect<void, never, State> = Effect.gen(function* () {
  const [state, now] = [yield* State, yield* Clock.currentTimeMillis]
  for (const { name, mtimeMs } of yield* state.list(FOLDER))
    if (now - mtimeMs > KEPT_MS) yield* state.remove(`${FOLDER}/${name}`)
}).pipe(Log.ignore("Old records of calls could not be removed."))

/** Once it has begun, the work is finished and recorded even if the connection ends. */
export const once = Effect.fnUntraced(
  function* <R>(id: string, work: Effect.Effect<Reply, never, R>): Effect.fn.Return<Reply, FileError, State | R> {
    if (!(yield* claim(id, UNFINISHED))) return yield* awaitResult(id)
    const reply = yield* work
    yield* State.use((state) => state.save(path(id), { reply: Shield.maskJson(reply, "en") })).pipe(
      Log.ignore("The result of a call could not be recorded."),
    )
    return yield* Effect.as(removeOld, reply)
  },
  Effect.catch(({ message }) => Effect.succeed<Reply>({ _tag: "Failed", message: `Nothing was done: ${message}.` })),
  Effect.uninterruptible,
)

export const settle = (id: string): Effect.Effect<Reply, never, State> =>
  claim(id, WITHDRAWN).pipe(
    Effect.flatMap((isFirst) => (isFirst ? Effect.succeed(WITHDRAWN) : awaitResult(id))),
    Log.orElse("A call could not be withdrawn.", UNFINISHED),
  )
