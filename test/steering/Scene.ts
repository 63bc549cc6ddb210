/**
 * Claude Code processes on one in-memory machine, on the test clock. The bridge's tracking of turns, the engine's
 * programs and the sender are the real ones. The host is a stand-in that behaves as the real one does in the rig.
 */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as Queue from "effect/Queue"
import * as TestClock from "effect/testing/TestClock"
import { trackTurns } from "../../src/bridge/turns.ts"
import * as EventQueue from "../../src/engine/EventQueue.ts"
import * as OwnBeacon from "../../src/programs/sessions/OwnBeacon.ts"
import * as Inbox from "../../src/programs/steering/Inbox.ts"
import * as Steering from "../../src/programs/steering/Steering.ts"
import * as SteeringEvents from "../../src/programs/steering/SteeringEvents.ts"
import { Bridge, BridgeError } from "../../src/services/Bridge.ts"
import * as EngineLayer from "../../src/services/engine/Layer.ts"
import * as World from "../../src/services/test/World.ts"
import { Watcher } from "../../src/services/Watcher.ts"
import "../../src/programs/steering/EngineDelivery.ts"

export const STEERING = `${World.HOME}/.local/state/watchdeck/steering`

/** The bridge runs on promises, which need a real turn of the event loop. */
const breathe = Effect.promise(() => new Promise((resolve) => setImmediate(resolve)))

export const pass = Effect.fnUntraced(function* (ms: number, stepMs = 50) {
  for (let left = ms; left > 0; left -= stepMs) yield* Effect.andThen(TestClock.adjust(Math.min(left, stepMs)), breathe)
})

export const finish = Effect.fnUntraced(function* (work) {
  const fiber = yield* Effect.forkChild(work)
  while (fiber.pollUnsafe() === undefined) yield* pass(50)
  return yield* Fiber.join(fiber)
})

/** `latency` gives the time that each message takes through the pipe. */
export const make = Effect.fnUntraced(function* (latency = () => 1) {
  const [context, scope] = [yield* Effect.context(), yield* Effect.scope]
  const watchers = new Set<(path: string) => void>()
  const disk = new (class extends Map {
    override set(path, file) {
      if (path.endsWith(".signal")) for (const report of watchers) report(path)
      return super.set(path, file)
    }
  })()
  const processes = new Map<number, string>()
  const watcher = Layer.succeed(Watcher, {
    watch: (folder, report) =>
      Effect.sync(() => (watchers.add(report), report(folder))).pipe(
        Effect.andThen(Effect.never),
        Effect.ensuring(Effect.sync(() => watchers.delete(report))),
      ),
  })
  const sleep = (ms: number) => Effect.runPromiseWith(context)(Effect.sleep(ms))
  /** Every prompt from outside that a model has read. */
  const read: Array<{ text: string; pid: number; conversation: string }> = []
  let serial = 100

  const launch = Effect.fnUntraced(function* (first: string, { isAttended = true } = {}) {
    const pid = ++serial
    processes.set(pid, "1")
    const events = yield* Queue.unbounded()
    const host = { pid, conversation: first, turn: undefined, draft: "", refusal: undefined, hasExited: false }
    const queue = []
    let [turns, engine, endCall] = [undefined, undefined, undefined]
    const note = (event) => void Queue.offerUnsafe(events, event)
    const isAlive = () => processes.has(pid)
    const hear = (text: string) => read.push({ text, pid, conversation: host.conversation })

    const begin = async (text: string, isFromOutside: boolean) => {
      const turn = (host.turn = `turn-${++serial}`)
      note({ _tag: "Prompted", text })
      await turns.started(turn, text)
      if (isFromOutside && host.turn === turn && isAlive()) hear(text)
    }
    const drain = async () => {
      while (queue.length > 0 && host.turn === undefined && isAlive()) await queue.shift().run()
    }
    const endTurn = (outcome = "answered", said = "done") => {
      if (host.turn === undefined) return
      const ended = { _tag: "TurnEnded", outcome, reply: said, failure: said }
      endCall?.()
      ;[host.turn, endCall] = [undefined, undefined]
      note(ended)
      turns.ended(ended)
      void sleep(30).then(drain)
    }
    const load = () => {
      const name = `load-${++serial}`
      const own = trackTurns(
        {
          session: async () => host.conversation,
          status: async () => (host.turn === undefined ? "idle" : "busy"),
          submit: (text) =>
            new Promise((resolve) => {
              if (own !== turns || !isAlive()) return
              if (host.refusal !== undefined) return resolve(host.refusal)
              const run = () => begin(text, true).then(() => resolve(undefined))
              queue.push({ run, join: () => (hear(text), resolve(undefined)) })
              void sleep(10).then(drain)
            }),
          abort: async () => endTurn("interrupted"),
          stopTask: async () => {},
          sleep,
        },
        name,
      )
      turns = own
    }

    const facts = () => ({
      id: host.conversation,
      cwd: World.PROJECT,
      project: World.PROJECT,
      transcript: "",
      isIdle: host.turn === undefined,
      isAttended,
    })
    const others = {
      session: async () => facts(),
      draft: async () => host.draft,
      exit: async () => ((host.hasExited = true), note({ _tag: "Ended", reason: "prompt_input_exit" })),
    }
    const travel = Effect.suspend(() => Effect.sleep(latency()))
    const call = (method, params) =>
      Effect.tryPromise({
        try: () => ({ ...turns.methods, ...others })[method](params),
        catch: (error) => new BridgeError({ method, reason: String(error) }),
      }).pipe((work) => Effect.andThen(travel, work), Effect.tap(travel))

    const serve = Effect.gen(function* () {
      const inbox = yield* Inbox.make
      const feed = yield* EventQueue.make({ beacon: OwnBeacon.observe, steering: SteeringEvents.observe, inbox })
      yield* feed.observe({ _tag: "Tick" }).pipe(Effect.andThen(Effect.sleep(2000)), Effect.forever, Effect.forkScoped)
      return yield* Effect.forever(Effect.flatMap(Queue.take(events), feed.observe))
    })
    const stopEngine = Effect.suspend(() => (engine ? finish(Fiber.interrupt(engine)) : Effect.void))
    const startEngine = Effect.gen(function* () {
      const world = World.make({ disk, processes, variables: { CLAUDE_PID: String(pid) } })
      const bridge = Layer.succeed(Bridge, { call, notify: () => Effect.void })
      const layer = Layer.provideMerge(
        Layer.merge(EngineLayer.layer(facts()), watcher),
        Layer.merge(bridge, world.layer),
      )
      engine = yield* Effect.forkIn(Effect.provide(Effect.scoped(serve), layer, { local: true }), scope)
    })
    const restartEngine = Effect.andThen(stopEngine, startEngine)

    load()
    yield* Effect.andThen(startEngine, pass(400))
    return {
      host,
      isAlive,
      endTurn,
      stopEngine,
      restartEngine,
      type: () => void (host.turn === undefined && queue.length === 0 && begin("typed", false)),
      /** Starts a tool call, or ends the one that runs, after which the host reads its queue. */
      call: () => {
        if (host.turn === undefined) return
        if (endCall === undefined) return void turns.during(new Promise((resolve) => (endCall = resolve)))
        endCall()
        endCall = undefined
        for (const entry of queue.filter(({ join }) => join)) queue.splice(queue.indexOf(entry), 1)[0].join()
      },
      /** `/clear`, `/resume` or a handoff. During a turn it waits, ahead of any prompt. */
      switchTo: (conversation: string) => {
        const run = () => {
          turns.left()
          note({ _tag: "Ended", reason: "clear" })
          host.conversation = conversation
          note({ _tag: "Started", source: "clear" })
        }
        queue.unshift({ run })
        if (host.turn === undefined) void drain()
      },
      /** The host drops what the earlier load has submitted. */
      reload: Effect.suspend(() => {
        load()
        queue.splice(0, queue.length, ...queue.filter(({ join }) => !join))
        return restartEngine
      }),
      kill: Effect.suspend(() => (processes.delete(pid), stopEngine)),
    }
  })

  const outside = World.make({ disk, processes }).layer
  const steering = yield* Effect.provide(Steering.Steering, Layer.provide(Steering.layer, outside), { local: true })
  const stored = (suffix = "") =>
    [...disk].filter(([path]) => path.startsWith(STEERING) && path.endsWith(suffix)).map(([, { text }]) => text)
  return { launch, steering, read, disk, processes, stored, outside }
})

export const prompt = (number: number, text: string, isNow = false) => ({
  id: `${number}`.padStart(12, "0"),
  text,
  isNow,
})
