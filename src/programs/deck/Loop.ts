/** The deck's main loop: it updates the model with each message and draws it, until the user quits. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Layer from "effect/Layer"
import * as Queue from "effect/Queue"
import * as Time from "../../domain/base/Time.ts"
import type { Action, Message } from "../../domain/deck/Step.ts"
import * as Tui from "../../domain/deck/tui/Tui.ts"
import * as TuiUpdate from "../../domain/deck/tui/TuiUpdate.ts"
import * as View from "../../domain/deck/tui/View.ts"
import { Screen } from "../../services/Screen.ts"
import * as Approver from "../approvals/Approver.ts"
import * as Everywhere from "../machines/Everywhere.ts"
import { Sessions } from "../sessions/Sessions.ts"
import * as TmuxKeys from "../terminal/TmuxKeys.ts"
import * as DeckFeed from "./DeckFeed.ts"
import * as Perform from "./Perform.ts"

const show = Effect.fnUntraced(function* (model: Tui.Tui) {
  yield* Screen.use((screen) => screen.draw(View.draw(model)))
  return TuiUpdate.drawn(model, yield* Clock.currentTimeMillis)
})

export const run = Effect.fnUntraced(function* (surroundings: Tui.Surroundings) {
  const screen = yield* Screen
  let model = yield* show(
    Tui.from({ ...surroundings, setup: yield* DeckFeed.readSetup }, yield* (yield* Sessions).rescan),
  )

  const inbox = yield* Queue.unbounded<Message | Tui.Event>()
  const post = (messages: ReadonlyArray<Message>): Effect.Effect<void> => Effect.asVoid(Queue.offerAll(inbox, messages))
  const feed = yield* DeckFeed.make(post)
  const tools = { approver: yield* Approver.Approver, reload: feed.reload }
  const tasks = yield* FiberSet.make()
  const begin = (action: Action) => FiberSet.run(tasks, Effect.flatMap(Perform.perform(action, tools), post))

  const loop = Effect.gen(function* () {
    yield* begin({ _tag: "ApplyRules", sessions: model.sessions })
    while (true) {
      for (const message of yield* Queue.takeAll(inbox)) {
        const [next, ...actions] = TuiUpdate.update(model, message, yield* Clock.currentTimeMillis)
        if (actions.some(({ _tag }) => _tag === "Quit")) return
        model = next
        yield* Effect.forEach(actions, begin)
      }
      model = yield* show(model)
    }
  })
  const listen = Effect.flatMap(screen.next, (event) => Effect.asVoid(Queue.offer(inbox, event)))
  const tick = Effect.suspend(() => post(TuiUpdate.countsSeconds(model) ? [{ _tag: "Tick" }] : []))

  for (const task of [feed.run, listen, Effect.delay(tick, Time.SECOND)])
    yield* FiberSet.run(tasks, Effect.forever(task))
  // If a background task dies, the deck stops, so that it does not go on showing stale data.
  yield* Effect.raceFirst(loop, Effect.orDie(FiberSet.join(tasks)))
}, Effect.scoped)

export const layer = Layer.provideMerge(Everywhere.layer, TmuxKeys.layer)
