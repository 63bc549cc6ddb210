/** The deck: messages in, frames out, until the person quits. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Queue from "effect/Queue"
import type { Model, Surroundings } from "../../domain/dashboard/Model.ts"
import * as Requests from "../../domain/dashboard/Queue.ts"
import * as Start from "../../domain/dashboard/Start.ts"
import type { Action, Message } from "../../domain/dashboard/Step.ts"
import * as Update from "../../domain/dashboard/Update.ts"
import * as View from "../../domain/dashboard/view/View.ts"
import * as Time from "../../domain/text/Time.ts"
import { Screen } from "../../services/Screen.ts"
import * as Desk from "../deck/Desk.ts"
import type { Tracker } from "../deck/Tracker.ts"
import * as Feed from "./Feed.ts"
import * as Perform from "./Perform.ts"

const show = Effect.fnUntraced(function* (model: Model) {
  yield* Screen.use((screen) => screen.draw(View.draw(model)))
  return Requests.drawn(model, yield* Clock.currentTimeMillis)
})

export const run = Effect.fnUntraced(function* (tracker: Tracker, surroundings: Surroundings) {
  const screen = yield* Screen
  let model = yield* show(Start.from({ ...surroundings, setup: yield* Feed.readSetup }, yield* tracker.rescan))

  const inbox = yield* Queue.unbounded<Message>()
  const post = (messages: ReadonlyArray<Message>): Effect.Effect<void> => Effect.asVoid(Queue.offerAll(inbox, messages))
  const feed = yield* Feed.make(tracker, post)
  const tools = { desk: yield* Desk.open, reload: feed.reload }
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
