/** Sessions, their hooks and a deck on one in-memory machine, on the test clock. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import * as TestClock from "effect/testing/TestClock"
import * as Path from "../../src/domain/base/Path.ts"
import * as SessionList from "../../src/domain/sessions/SessionList.ts"
import * as ApprovalEvents from "../../src/programs/approvals/ApprovalEvents.ts"
import * as Permission from "../../src/programs/approvals/Permission.ts"
import * as OwnBeacon from "../../src/programs/sessions/OwnBeacon.ts"
import * as Sessions from "../../src/programs/sessions/Sessions.ts"
import * as TmuxKeys from "../../src/programs/terminal/TmuxKeys.ts"
import { OwnPid } from "../../src/services/OwnPid.ts"
import * as World from "../../src/services/test/World.ts"
import { Watcher } from "../../src/services/Watcher.ts"

export const STATE = `${World.HOME}/.local/state/watchdeck`
export const RULES = `${World.HOME}/.config/watchdeck/rules.yaml`

export const bash = (command: string, agent?: string) => ({ id: "call", tool: "Bash", input: { command }, agent })

export const question = (header = "Database", multiSelect = false) => ({
  id: "call",
  tool: "AskUserQuestion",
  input: { questions: [{ question: "Which?", header, multiSelect, options: [{ label: "A" }, { label: "B" }] }] },
  agent: undefined,
})

/** Lets time pass until the work is done. */
export const finish = Effect.fnUntraced(function* (work) {
  const fiber = yield* Effect.forkChild(work)
  while (fiber.pollUnsafe() === undefined) yield* TestClock.adjust(50)
  return yield* Fiber.join(fiber)
})

export function make(scene: World.Scene = {}) {
  const processes = new Map<number, string>()
  const { disk, layer } = World.make({ ...scene, processes })
  const list = Effect.provide(Sessions.snapshot, layer)
  let lastPid = 100
  const spawn = () => (processes.set(++lastPid, "1"), lastPid)
  const put = (path: string, text: string) => void disk.set(path, { text, mtimeMs: 0 })

  const session = (id = "one", { driver = "classic", variables = {}, isAttended = true, pid = spawn() } = {}) => {
    const own = { CLAUDE_PID: String(pid), TMUX: "/tmp/sock,7,0", TMUX_PANE: "%3", ...variables }
    const inside = Effect.provide(
      World.make({ disk, processes, isAttended, run: scene.run, variables: own, identity: { id, driver } }).layer,
      { local: true },
    )
    const row = Effect.map(list, ({ rows }) => rows.find((each) => each.id === id))
    return {
      pid,
      inside,
      row,
      status: Effect.map(row, (found) => found?.status),
      observe: (event) => inside(Effect.andThen(OwnBeacon.observe(event), ApprovalEvents.observe(event))),
      /** Writes Claude Code's own file. */
      host: (status: string, more = {}) =>
        Effect.map(Clock.currentTimeMillis, (statusUpdatedAt) =>
          put(
            `${variables.CLAUDE_CONFIG_DIR ?? `${World.HOME}/.claude`}/sessions/${pid}.json`,
            JSON.stringify({
              pid,
              sessionId: id,
              cwd: World.PROJECT,
              startedAt: 0,
              procStart: "1",
              status,
              statusUpdatedAt,
              ...more,
            }),
          ),
        ),
      /** Starts the hook, and gives it with its stored request. */
      ask: Effect.fnUntraced(function* (call) {
        const waiter = spawn()
        const hook = yield* Effect.forkChild(inside(Effect.provideService(Permission.decide(call), OwnPid, waiter)))
        yield* TestClock.adjust(10)
        const request = SessionList.queue(yield* list).find((each) => each.waiter === waiter)
        return { request, hook, decision: finish(Fiber.join(hook)) }
      }),
    }
  }

  const stored = () => [...disk].map(([path, { text }]) => `${path}\n${text}`).join("\n")
  const inDeck = Effect.provide(Layer.provideMerge(TmuxKeys.layer, layer), { local: true })
  /** Runs the live list of sessions. `report` plays the file system's notice of a changed path. */
  const follow = Effect.gen(function* () {
    const watched = new Map<string, (path: string) => void>()
    const watcher = Layer.succeed(Watcher, {
      watch: (folder, report) =>
        Effect.sync(() => watched.set(folder, report)).pipe(
          Effect.andThen(Effect.never),
          Effect.ensuring(Effect.sync(() => watched.delete(folder))),
        ),
    })
    const services = yield* Layer.build(Sessions.layer.pipe(Layer.provide(watcher), Layer.provide(layer)))
    const sessions = Context.get(services, Sessions.Sessions)
    const changes = []
    yield* Effect.forkScoped(Stream.runForEach(sessions.changes, (change) => Effect.sync(() => changes.push(change))))
    const latest = Effect.map(TestClock.adjust(100), () => changes.at(-1))
    yield* latest
    const report = (path: string) => watched.get(Path.parent(path))?.(path)
    return { ...sessions, watched, report, latest }
  })
  return { follow, disk, processes, list, session, put, stored, inDeck }
}
