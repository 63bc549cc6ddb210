/** `watchdeck serve`: offers this machine's sessions, and no other machine's, to the client at the end of a pipe. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FiberMap from "effect/FiberMap"
import * as Latch from "effect/Latch"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import * as Framing from "../../domain/machines/Framing.ts"
import * as Mirror from "../../domain/machines/Mirror.ts"
import * as Pacing from "../../domain/machines/Pacing.ts"
import type { Problem } from "../../domain/machines/Problem.ts"
import * as Protocol from "../../domain/machines/Protocol.ts"
import type { Pipe } from "../../services/Pipes.ts"
import { Sessions } from "../sessions/Sessions.ts"
import * as CallRecords from "./CallRecords.ts"
import * as Handlers from "./Handlers.ts"
import * as Messages from "./Messages.ts"

const TOO_LARGE: Protocol.Reply = { _tag: "Failed", message: "The result is too large to send." }

/** Ends with its input, or when the client has been silent for long. */
export const run = Effect.fnUntraced(function* (
  pipe: Pipe,
  version: string,
): Effect.fn.Return<void, Problem, Handlers.Served | Scope.Scope> {
  const sessions = yield* Sessions
  const [calls, wanted] = [yield* FiberMap.make<string>(), yield* Latch.make()]
  let isHeard = false

  const send = (message: Protocol.FromServer): Effect.Effect<void> => pipe.write(Framing.encode(message))

  const reply = (id: string, work: Effect.Effect<Protocol.Reply, never, Handlers.Served>) =>
    work.pipe(
      // A bug in one call must not end the link. Whether that call took effect is not known.
      Effect.catchDefect((defect) =>
        Effect.as(Effect.logWarning("A call from another machine failed.", defect), { _tag: "Unfinished" } as const),
      ),
      Effect.flatMap((reply) => {
        const text = Framing.encode({ _tag: "Replied", id, reply })
        return text.length > Framing.MAX_LENGTH ? send({ _tag: "Replied", id, reply: TOO_LARGE }) : pipe.write(text)
      }),
    )

  const onMessage = (message: Protocol.FromClient): Effect.Effect<unknown, never, Handlers.Served> => {
    switch (message._tag) {
      case "Ping":
        return Effect.flatMap(Clock.currentTimeMillis, (now) => send({ _tag: "Pong", sentAt: message.sentAt, now }))
      case "Watch":
        return wanted.open
      case "Call": {
        const { id, operation, input } = message
        return FiberMap.run(calls, id, reply(id, Handlers.run(operation, id, input)), { onlyIfMissing: true })
      }
      case "Settle":
        return FiberMap.run(calls, `settle ${message.id}`, reply(message.id, CallRecords.settle(message.id)))
      case "Cancel":
        return Effect.forkChild(FiberMap.remove(calls, message.id))
    }
  }

  const publish = Stream.fromEffect(wanted.whenOpen(sessions.rescan)).pipe(
    Stream.concat(Stream.map(sessions.changes, ({ list }) => list)),
    Stream.mapAccum(() => Mirror.NOTHING_SENT, Mirror.changes),
    Stream.runForEach(send),
  )

  const silence = Effect.gen(function* () {
    do {
      isHeard = false
      yield* Effect.sleep(Pacing.SERVER_PATIENCE_MS)
    } while (isHeard)
  })

  yield* send({ _tag: "Hello", protocol: Protocol.VERSION, oldest: Protocol.OLDEST, version })
  const listen = Messages.read(pipe, Protocol.FromClient, { onHeard: () => (isHeard = true), onMessage })
  yield* Effect.raceAllFirst([listen, publish, silence])
}, Effect.scoped)
