/** The deck: messages in, frames out, until the person quits. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Layer from "effect/Layer"
import * as Queue from "effect/Queue"
import * as Time from "../../domain/base/Time.ts"
import * as FirstModel from "../../domain/deck/FirstModel.ts"
import type { Model, Surroundings } from "../../domain/deck/Model.ts"
import * as RequestQueue from "../../domain/deck/RequestQueue.ts"
import type { Action, Message } from "../../domain/deck/Step.ts"
import * as View from "../../domain/deck/tui/View.ts"
import * as Update from "../../domain/deck/Update.ts"
import { Screen } from "../../services/Screen.ts"
import * as Approver from "../approvals/Approver.ts"
import { Sessions } from "../sessions/Sessions.ts"
import * as TmuxKeys from "../terminal/TmuxKeys.ts"
import * as DeckFeed from "./DeckFeed.ts"
import * as Perform from "./Perform.ts"

const show = Effect.fnUntraced(function* (model: Model) {
  yield* Screen.use((screen) => screen.draw(View.draw(model)))
  return RequestQueue.drawn(model, yield* Clock.currentTimeMillis)
})

export const run = Effect.fnUntraced(function* (surroundings: Surroundings) {
  const screen = yield* Screen
  let model = yield* show(
    FirstModel.from({ ...surroundings, setup: yield* DeckFeed.readSetup }, yield* (yield* Sessions).rescan),
  )

  const inbox = yield* Queue.unbounded<Message>()
  const post = (messages: ReadonlyArray<Message>): Effect.Effect<void> => Effect.asVoid(Queue.offerAll(inbox, messages))
  const feed = yield* DeckFeed.make(post)
  const tools = { desk: yield* Approver.Approver, reload: feed.reload }
  const tasks = yield* FiberSet.make()
  const begin = (action: Action) => FiberSet.run(tasks, Effect.flatMap(Perform.perform(action, tools), post))

  const loop = Effect.gen(function* () {
    yield* begin({ _tag: "ApplyRules", roster: model.roster })
    while (true) {
      for (const message of yield* Queue.takeAll(inbox)) {
        const [next, ...actions] = Update.update(model, message, yield* Clock.currentTimeMillis)
        if (actions.some(({ _tag }) => _tag === "Quit")) return
        model = next
        yield* Effect.forEach(actions, begin)
      }
      model = yield* show(model)
    }
  })
  const listen = Effect.flatMap(screen.next, (event) => post([event]))
  const tick = Effect.suspend(() => post(Update.countsSeconds(model) ? [{ _tag: "Tick" }] : []))

  for (const task of [feed.run, listen, Effect.delay(tick, Time.SECOND)])
    yield* FiberSet.run(tasks, Effect.forever(task))
  // A deck that has lost one of its tasks must not look as if it still worked.
  yield* Effect.raceFirst(loop, Effect.orDie(FiberSet.join(tasks)))
}, Effect.scoped)

export const layer = Layer.provideMerge(Approver.layer, TmuxKeys.layer)
