/** This machine and others in memory. Each ssh is a pair of queues with the real `serve` at its other end. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as PubSub from "effect/PubSub"
import * as Queue from "effect/Queue"
import * as Stream from "effect/Stream"
import { TestClock } from "effect/testing"
import * as AutoApproval from "../../src/domain/approvals/AutoApproval.ts"
import * as System from "../../src/domain/base/System.ts"
import * as SessionList from "../../src/domain/sessions/SessionList.ts"
import { Approver } from "../../src/programs/approvals/Approver.ts"
import * as Everywhere from "../../src/programs/machines/Everywhere.ts"
import * as Serve from "../../src/programs/machines/Serve.ts"
import { Conversations } from "../../src/programs/sessions/Conversations.ts"
import { History } from "../../src/programs/sessions/History.ts"
import { Sessions } from "../../src/programs/sessions/Sessions.ts"
import { Steering } from "../../src/programs/steering/Steering.ts"
import { Launcher } from "../../src/programs/terminal/Launcher.ts"
import { PaneKeys } from "../../src/services/PaneKeys.ts"
import { Pipes } from "../../src/services/Pipes.ts"
import * as World from "../../src/services/test/World.ts"
import { START } from "../deck/Scene.ts"

export { request, row, START } from "../deck/Scene.ts"

export const CONFIG = `${World.HOME}/.config/watchdeck`
export const DELIVERED = { _tag: "Delivered", channel: "hook", isQueued: false }
const PAGE = { items: [], earlier: null }

/** One machine's services. They record each call in `calls`, and give what `results` has for it. */
const computer = Effect.gen(function* () {
  const [world, changes] = [World.make(), yield* PubSub.unbounded()]
  const self = {
    world,
    list: { rows: [], skipped: 0 },
    calls: [],
    isYolo: false,
    results: {
      answer: DELIVERED,
      overview: { page: PAGE, todos: [], subagents: [], files: [] },
      page: PAGE,
      diff: [],
      send: "started",
      awaitStart: null,
      awaitReply: "Done.",
      previewUndo: { snapshot: "s1", plan: "restore a" },
      undo: "Done.",
      suggest: ["~/shop"],
      start: "a new tmux window",
      resume: "a new tmux window",
      since: { events: [], costs: [] },
    },
    write: (path: string, text: string) => world.disk.set(path, { text, mtimeMs: 0 }),
    set: (rows, more = {}, isRescan = false) =>
      Effect.suspend(() => PubSub.publish(changes, { list: (self.list = { rows, skipped: 0, ...more }), isRescan })),
    layer: undefined,
  }
  const recorded = (...names: string[]) =>
    Object.fromEntries(
      names.map((name) => [
        name,
        (...args) =>
          Effect.suspend(() => {
            self.calls.push([name, ...args])
            return Effect.isEffect(self.results[name]) ? self.results[name] : Effect.succeed(self.results[name])
          }),
      ]),
    )
  const current = Effect.sync(() => self.list)
  const autoAnswer = (list, rules = { _tag: "Read", rules: [], notes: [] }) =>
    Effect.sync(() =>
      SessionList.queue(list).map((request) => {
        self.calls.push(["autoAnswer", request.session])
        return { request, ruling: AutoApproval.rule(request, rules, self.isYolo, System.folders({ HOME: World.HOME })) }
      }),
    )
  const yolo = { isOn: Effect.sync(() => self.isYolo), set: (isOn) => Effect.sync(() => void (self.isYolo = isOn)) }
  self.layer = Layer.mergeAll(
    world.layer,
    Layer.succeed(Sessions, {
      preview: current,
      current,
      rescan: current,
      changes: Stream.fromPubSub(changes),
      reload: Effect.void,
    }),
    Layer.succeed(Approver, { ...recorded("answer"), autoAnswer, yolo }),
    Layer.succeed(Conversations, recorded("overview", "page", "diff", "markRead")),
    Layer.succeed(
      Steering,
      recorded("send", "awaitStart", "awaitReply", "interrupt", "handOff", "end", "previewUndo", "undo"),
    ),
    Layer.succeed(Launcher, recorded("suggest", "start", "resume", "dismiss")),
    Layer.succeed(History, recorded("since")),
    Layer.succeed(PaneKeys, recorded("send")),
  )
  return self
})

/** Lets this much time pass, in steps, so that what one timer starts is done before the next. */
export const pass = Effect.fnUntraced(function* (ms = 200) {
  for (let left = ms, step = Math.max(20, ms / 100); left > 0; left -= step) {
    for (let turn = 0; turn < 40; turn++) yield* Effect.yieldNow
    yield* TestClock.adjust(Math.min(step, left))
  }
})

/** Runs `body` on a machine whose file names these others. Each has its name as its destination. */
export const run = Effect.fnUntraced(function* (entries: Record<string, object>, body) {
  yield* TestClock.setTime(START)
  const [here, scope, clock] = [yield* computer, yield* Effect.scope, yield* Clock.clockWith(Effect.succeed)]
  const others = {}
  for (const name of ["dev", "gpu"])
    others[name] = Object.assign(yield* computer, {
      /** Each ssh that was started. */
      connections: [],
      aheadMs: 0,
      /** While it is set, ssh ends at once with this on stderr. */
      refusal: undefined,
      /** These may change a text on its way, or lose it by giving "". */
      toThere: (text: string) => text,
      toHere: (text: string) => text,
    })
  const configure = (machines: Record<string, object>) => {
    const named = Object.entries(machines).map(([name, more]) => [name, { destination: name, ...more }])
    here.write(`${CONFIG}/machines.json`, JSON.stringify({ machines: Object.fromEntries(named) }))
  }
  configure(entries)

  const open = Effect.fnUntraced(function* (argv: string[]) {
    const other = others[argv.at(-2)]
    const [up, down] = [yield* Queue.unbounded(), yield* Queue.unbounded()]
    const connection = {
      at: clock.currentTimeMillisUnsafe(),
      sent: [],
      isServing: !other.refusal,
      inject: (text: string) => Queue.offerUnsafe(down, text),
      deliver: (text: string) => Queue.offerUnsafe(up, text),
      /** The server goes on until it notices. */
      cut: () => Queue.offerUnsafe(down, undefined),
    }
    other.connections.push(connection)
    const write = (text: string) =>
      Effect.sync(() => void (connection.sent.push(text), connection.inject(other.toHere(text))))
    const now = () => clock.currentTimeMillisUnsafe() + other.aheadMs
    const ownClock = Object.create(clock, {
      currentTimeMillis: { value: Effect.sync(now) },
      currentTimeMillisUnsafe: { value: now },
      sleep: { value: (duration) => clock.sleep(duration) },
    })
    if (other.refusal) connection.cut()
    else
      yield* Serve.run({ read: Queue.take(up), write }, "9.9.9").pipe(
        Effect.provide(other.layer, { local: true }),
        Effect.provideService(Clock.Clock, ownClock),
        Effect.ensuring(Effect.sync(() => (connection.isServing = false))),
        Effect.forkIn(scope),
      )
    yield* Effect.addFinalizer(() => Effect.sync(() => other.staysOpen || connection.deliver(undefined)))
    let end
    const exit = new Promise((resolve) => (end = resolve))
    return {
      read: Effect.tap(Queue.take(down), (text) => Effect.sync(() => text === undefined && end())),
      write: (text: string) => Effect.sync(() => void connection.deliver(other.toThere(text))),
      exit: Effect.as(
        Effect.promise(() => exit),
        { exitCode: 255, stderr: other.refusal ?? "" },
      ),
    }
  })

  const seen = { list: here.list, count: 0 }
  /** Follows the list, as the deck does. */
  const follow = Sessions.use(({ changes }) =>
    Stream.runForEach(changes, ({ list }) => Effect.sync(() => Object.assign(seen, { list, count: seen.count + 1 }))),
  ).pipe(Effect.forkScoped, Effect.andThen(pass()))

  yield* Effect.gen(() => body({ here, ...others, configure, follow, seen })).pipe(
    Effect.scoped,
    Effect.provide(Layer.provideMerge(Everywhere.over, [here.layer, Layer.succeed(Pipes, { open })])),
  )
})

/** Gives the result of work that needs time to pass. */
export const after = Effect.fnUntraced(function* (ms: number, work) {
  const fiber = yield* Effect.forkChild(work)
  yield* pass(ms)
  return yield* fiber.pollUnsafe() ?? Effect.die(`It has not ended after ${ms} ms.`)
})
