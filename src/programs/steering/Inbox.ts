/** The engine's watch for orders. An attended session without any pays for the watch alone, and a `-p` run for nothing. */
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Path from "../../domain/base/Path.ts"
import type { SessionEvent } from "../../domain/claude/Protocol.ts"
import * as Mailbox from "../../domain/steering/Mailbox.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import { State } from "../../services/State.ts"
import { Watcher } from "../../services/Watcher.ts"
import * as Orders from "./Orders.ts"

const REWATCH = "2 seconds"

const loadDelivery = Effect.promise(() => import("./EngineDelivery.ts"))

const mayOpen = ({ _tag }: SessionEvent): boolean => _tag === "Tick" || _tag === "Started" || _tag === "Prompted"

/** Gives the listener for the session's events. */
export const make = Effect.gen(function* () {
  const [state, scope, ui] = [yield* State, yield* Effect.scope, yield* SessionUi]
  const [isWanted, isDue] = [yield* Latch.make(), yield* Latch.make()]
  const folder = state.absolute(Mailbox.FOLDER)
  let session = ""
  let hasWork = false

  const report = (path: string): void => {
    if (path === folder || Path.name(path) === Path.name(Mailbox.signalPath(session))) isDue.openUnsafe()
  }
  const watch = Files.use((files) => files.secure(folder)).pipe(
    Log.orElseQuietly("The folder for prompts could not be made.", undefined),
    Effect.andThen(Watcher.use((watcher) => watcher.watch(folder, report))),
    Effect.andThen(isDue.open),
    Effect.andThen(Effect.sleep(REWATCH)),
    Effect.forever,
  )

  const serve = Effect.gen(function* () {
    const loadRound = yield* Effect.cached(
      Orders.tidy.pipe(
        Effect.andThen(loadDelivery),
        Effect.flatMap((delivery) => delivery.make(Effect.asVoid(isDue.open))),
      ),
    )
    const look = Effect.gen(function* () {
      hasWork = (yield* state.list(Mailbox.FOLDER)).length > 0
      if (hasWork) hasWork = yield* Effect.flatten(loadRound)
    }).pipe(Log.isolate("The orders from outside could not be read."))
    return yield* isDue.await.pipe(Effect.andThen(isDue.close), Effect.andThen(look), Effect.forever)
  })

  // If Claude Code was killed, its prompts must not stay on disk unmasked.
  yield* Effect.addFinalizer(() => (hasWork ? Orders.tidy : Effect.void))
  yield* Effect.forkIn(Effect.andThen(isWanted.await, Effect.all([watch, serve], { concurrency: 2 })), scope)

  return Effect.fnUntraced(function* (event: SessionEvent) {
    if (hasWork && (event._tag === "Tick" || event._tag === "TurnEnded" || event._tag === "Resumed")) yield* isDue.open
    if (!mayOpen(event)) return
    const { id } = yield* Session.identity
    if (id === session || !(yield* ui.isAttended)) return
    session = id
    yield* Effect.andThen(isWanted.open, isDue.open)
  })
})
