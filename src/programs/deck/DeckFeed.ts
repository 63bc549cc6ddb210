/** Turns changes on disk into messages. */
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Setup } from "../../domain/deck/Model.ts"
import type { Message } from "../../domain/deck/Step.ts"
import * as SessionList from "../../domain/sessions/SessionList.ts"
import type { Environment } from "../../services/Environment.ts"
import type { Files } from "../../services/Files.ts"
import { Settings } from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import * as RulesStore from "../approvals/RulesStore.ts"
import * as Yolo from "../approvals/Yolo.ts"
import * as Everywhere from "../machines/Everywhere.ts"
import * as Sessions from "../sessions/Sessions.ts"
import * as TerminalCommand from "../terminal/TerminalCommand.ts"

export const readSetup: Effect.Effect<Setup, never, Environment | Files | Settings | State> = Effect.gen(function* () {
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

/** It never ends. */
export const run = Effect.fnUntraced(function* (post: (messages: ReadonlyArray<Message>) => Effect.Effect<void>) {
  const { changes, current } = yield* Sessions.Sessions

  const listSessions = Stream.runForEach(changes, ({ list, isRescan }) =>
    Effect.gen(function* () {
      const setup = isRescan ? [{ _tag: "SetupRead", setup: yield* readSetup } as const] : []
      yield* post([...setup, { _tag: "SessionsRead", sessions: list }])
    }),
  )

  // This is a task of its own, so that a tmux that hangs cannot delay the list of sessions.
  const findClosedPanes = Effect.gen(function* () {
    const list = yield* current
    const orphans = yield* TerminalCommand.orphans(list)
    yield* post(orphans.map((session) => ({ _tag: "PaneGone", session })))
    yield* Effect.sleep(SessionList.rescanMs(list.rows.length))
  })

  const tellLateResults = Stream.runForEach(Everywhere.lateResults, (text) =>
    post([{ _tag: "Notice", text, tone: "warning" }]),
  )

  yield* Effect.all([listSessions, tellLateResults, Effect.forever(findClosedPanes)], { concurrency: "unbounded" })
})
