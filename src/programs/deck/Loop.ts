/** The deck's main loop: it updates the model with each message and draws it, until the user quits. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Layer from "effect/Layer"
import * as Queue from "effect/Queue"
import * as Time from "../../domain/base/Time.ts"
import * as Replies from "../../domain/deck/Replies.ts"
import type { Action, Message, Step } from "../../domain/deck/Step.ts"
import * as Tui from "../../domain/deck/tui/Tui.ts"
import * as TuiUpdate from "../../domain/deck/tui/TuiUpdate.ts"
import * as View from "../../domain/deck/tui/View.ts"
import { Screen } from "../../services/Screen.ts"
import * as Everywhere from "../machines/Everywhere.ts"
import { Sessions } from "../sessions/Sessions.ts"
import * as TmuxKeys from "../terminal/TmuxKeys.ts"
import * as DeckFeed from "./DeckFeed.ts"
import * as Perform from "./Perform.ts"

/** Longer than a send can take: it waits up to 10 seconds for a starting session, and 8 for the prompt to be accepted. */
const LAST_SEND_MS = 20 * Time.SECOND

/** Gives the prompts that were written and not sent. */
export const run = Effect.fnUntraced(function* (surroundings: Tui.Surroundings) {
  const screen = yield* Screen
  let model = Tui.from({ ...surroundings, setup: yield* DeckFeed.readSetup }, yield* (yield* Sessions).rescan)

  const inbox = yield* Queue.unbounded<Message | Tui.Event>()
  const post = (messages: ReadonlyArray<Message>): Effect.Effect<void> => Effect.asVoid(Queue.offerAll(inbox, messages))
  const [tasks, sends] = [yield* FiberSet.make(), yield* FiberSet.make()]
  const begin = (action: Action) => {
    const hasText = action._tag === "Send" || action._tag === "Launch"
    return FiberSet.run(hasText ? sends : tasks, Effect.flatMap(Perform.perform(action), post))
  }

  /** Changes the model, starts the actions, and tells whether the user has quit. */
  const advance = Effect.fnUntraced(function* (update: (now: number) => Step<Tui.Tui>) {
    const [next, ...actions] = update(yield* Clock.currentTimeMillis)
    model = next
    yield* Effect.forEach(actions, begin)
    return actions.some(({ _tag }) => _tag === "Quit")
  })

  /** A prompt that is on its way when the user quits must arrive, or be given back. */
  const finish = Effect.fnUntraced(function* (unread: ReadonlyArray<Message | Tui.Event>) {
    yield* Effect.timeoutOption(FiberSet.awaitEmpty(sends), LAST_SEND_MS)
    for (const message of [...unread, ...(yield* Queue.clear(inbox))])
      if (message._tag === "Sent" || message._tag === "Started") [model] = TuiUpdate.update(model, message, model.now)
    return Replies.unsent(model)
  })

  const loop = Effect.gen(function* () {
    yield* Effect.forEach([{ _tag: "ApplyRules", sessions: model.sessions }, { _tag: "ReadHistory" }] as const, begin)
    yield* post([{ _tag: "Tick" }])
    while (true) {
      const messages = yield* Queue.takeAll(inbox)
      for (const [index, message] of messages.entries())
        if (yield* advance((now) => TuiUpdate.update(model, message, now)))
          return yield* finish(messages.slice(index + 1))
      yield* screen.draw(View.draw(model))
      yield* advance((now) => TuiUpdate.drawn(model, now))
    }
  })
  const listen = Effect.flatMap(screen.next, (event) => Effect.asVoid(Queue.offer(inbox, event)))
  const tick = Effect.suspend(() => post(TuiUpdate.countsSeconds(model) ? [{ _tag: "Tick" }] : []))

  for (const task of [DeckFeed.run(post), listen, Effect.delay(tick, Time.SECOND)])
    yield* FiberSet.run(tasks, Effect.forever(task))
  // If a background task dies, the deck stops, so that it does not go on showing stale data.
  return yield* Effect.raceFirst(
    loop,
    Effect.andThen(Effect.orDie(Effect.raceFirst(FiberSet.join(tasks), FiberSet.join(sends))), Effect.never),
  )
}, Effect.scoped)

export const layer = Layer.provideMerge(Everywhere.layer, TmuxKeys.layer)
