/** Turns changes on disk into messages. */
import * as Effect from "effect/Effect"
import * as Queue from "effect/Queue"
import type { Setup } from "../../domain/deck/Model.ts"
import type { Message } from "../../domain/deck/Step.ts"
import type { Core } from "../../services/Core.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { Settings } from "../../services/Settings.ts"
import { Watcher } from "../../services/Watcher.ts"
import * as RulesStore from "../approvals/RulesStore.ts"
import * as Yolo from "../approvals/Yolo.ts"
import * as Sessions from "../sessions/Sessions.ts"
import * as TerminalCommand from "../terminal/TerminalCommand.ts"

/** The pause after reading the sessions, so that a burst of changes is read only once. */
const GATHER_MS = 20
/** For a folder that cannot be watched, as when the system has no watches left. */
const POLL_MS = 500
const EVERYTHING = "*"

export const readSetup: Effect.Effect<Setup, never, Core> = Effect.gen(function* () {
  const settings = yield* Settings
  yield* settings.reload
  return yield* Effect.all({
    sources: settings.sources,
    rulesPath: RulesStore.path,
    rules: RulesStore.load,
    offer: RulesStore.offer,
    isYoloAnnounced: Yolo.isAnnounced,
  })
})

/** `run` never ends. `reload` makes it read all files again. */
export const make = Effect.fnUntraced(function* (
  tracker: Sessions.Sessions,
  post: (messages: ReadonlyArray<Message>) => Effect.Effect<void>,
) {
  const watcher = yield* Watcher
  const files = yield* Files
  const changes = yield* Queue.unbounded<string>()
  const report = (path: string): void => void Queue.offerUnsafe(changes, path)
  const reload = Effect.sync(() => report(EVERYTHING))

  const follow = Effect.fnUntraced(function* (folder: string) {
    yield* watcher.watch(folder, report)
    yield* Effect.sleep(POLL_MS)
    if (yield* files.stat(folder).pipe(Log.orElse("A folder could not be looked at.", undefined))) report(folder)
  })

  // One fiber reads, so that an older list of sessions never replaces a newer one.
  const survey = Effect.gen(function* () {
    const changed = yield* Queue.takeAll(changes)
    yield* post(
      changed.includes(EVERYTHING)
        ? [
            { _tag: "SetupRead", setup: yield* readSetup },
            { _tag: "SessionsRead", sessions: yield* tracker.rescan },
          ]
        : [{ _tag: "SessionsRead", sessions: yield* tracker.refresh(changed) }],
    )
    yield* Effect.sleep(GATHER_MS)
  })

  // This is a task of its own, so that a tmux that hangs cannot delay the list of sessions.
  const missPanes = Effect.gen(function* () {
    const orphans = yield* TerminalCommand.orphans(yield* tracker.refresh([]))
    yield* post(orphans.map((session) => ({ _tag: "Lost", session })))
    yield* tracker.pause
  })

  const tasks = [...tracker.folders.map(follow), survey, missPanes, Effect.andThen(tracker.pause, reload)]
  return { run: Effect.forEach(tasks, (task) => Effect.forever(task), { concurrency: "unbounded" }), reload }
})
