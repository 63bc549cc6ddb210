/** The deck: messages in, frames out, until the person quits. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Queue from "effect/Queue"
import type { Model } from "../../domain/dashboard/Model.ts"
import type { Action, Message } from "../../domain/dashboard/Step.ts"
import * as Update from "../../domain/dashboard/Update.ts"
import * as View from "../../domain/dashboard/view/View.ts"
import * as Time from "../../domain/text/Time.ts"
import { Environment } from "../../services/Environment.ts"
import { Screen } from "../../services/Screen.ts"
import * as Desk from "../deck/Desk.ts"
import * as Tracker from "../deck/Tracker.ts"
import * as Feed from "./Feed.ts"
import * as Perform from "./Perform.ts"

const show = Effect.fnUntraced(function* (model: Model) {
  yield* Screen.use((screen) => screen.draw(View.draw(model)))
  return Update.drawn(model, yield* Clock.currentTimeMillis)
})

export const run = Effect.fnUntraced(function* (isDemo: boolean) {
  const screen = yield* Screen
  const { folders, cwd } = yield* Environment
  const tracker = yield* Tracker.make
  const facts = yield* Effect.all({ setup: Feed.readSetup, size: screen.size, now: Clock.currentTimeMillis })
  const [first, ...opening] = Update.start({ ...facts, home: folders.home, cwd, isDemo }, yield* tracker.rescan)
  const shown = yield* show(first)

  const inbox = yield* Queue.unbounded<Message>()
  const post = (message: Message): Effect.Effect<void> => Effect.asVoid(Queue.offer(inbox, message))
  const feed = yield* Feed.make(tracker, post)
  const tools = { desk: yield* Desk.open, reload: feed.reload }
  const tasks = yield* FiberSet.make()
  const begin = (action: Action) =>
    FiberSet.run(
      tasks,
      Effect.flatMap(Perform.perform(action, tools), (messages) => Queue.offerAll(inbox, messages)),
    )

  const loop = Effect.gen(function* () {
    let model = shown
    yield* Effect.forEach(opening, begin)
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

  yield* FiberSet.run(tasks, feed.run)
  yield* FiberSet.run(tasks, Effect.forever(Effect.flatMap(screen.next, post)))
  yield* FiberSet.run(tasks, Effect.forever(Effect.delay(post({ _tag: "Tick" }), Time.SECOND)))
  // A deck that has lost one of its tasks must not look as if it still worked.
  yield* Effect.raceFirst(loop, Effect.orDie(FiberSet.join(tasks)))
}, Effect.scoped)
