/** Runs `notifyCommand` for one waiting alert after another, until none is left. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as AutoApproval from "../../domain/approvals/AutoApproval.ts"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import * as AlertQueue from "../../domain/notify/AlertQueue.ts"
import { GRACE_MS } from "../../domain/notify/AlertTracker.ts"
import * as NotifySettings from "../../domain/notify/NotifySettings.ts"
import * as Address from "../../domain/sessions/Address.ts"
import * as Request from "../../domain/sessions/Request.ts"
import * as Turn from "../../domain/sessions/Turn.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import type { FileError } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as Processes from "../../services/Processes.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as RulesStore from "../approvals/RulesStore.ts"
import * as Yolo from "../approvals/Yolo.ts"
import * as SearchPath from "../base/SearchPath.ts"
import * as RequestFiles from "../sessions/RequestFiles.ts"
import * as NotifyCommand from "./NotifyCommand.ts"

/** Three seconds, for a deck on a busy machine. */
const AWAIT_DECK = { schedule: Schedule.spaced(100), times: 30 }
/** The engine writes its files a moment after a change. */
const WRITE_DELAY_MS = 200

/** A request that a deck would approve by itself is announced only if none does. */
const stillWaits = Effect.fnUntraced(function* (name: Request.FileName) {
  const request = yield* State.use((state) => state.load(Request.path(name), Request.Request))
  if (request === undefined) return false
  const [rules, isYolo] = [yield* RulesStore.load, yield* Yolo.isAnnounced]
  if (!AutoApproval.approves(AutoApproval.rule(request, rules, isYolo, (yield* Environment).folders))) return true
  return yield* Effect.repeat(RequestFiles.stands(request), { ...AWAIT_DECK, while: (stands) => stands })
})

/** A session cannot wait to see whether a queued prompt follows its turn, so that is done here. */
const isRealEnd = Effect.fnUntraced(function* ({ session, at }: AlertQueue.Waiting) {
  const wait = GRACE_MS + WRITE_DELAY_MS
  yield* Effect.sleep(Math.min(wait, at + wait - (yield* Clock.currentTimeMillis)))
  const turn = yield* State.use((state) => state.load(Turn.document.path(session), Turn.document.schema))
  return turn === undefined || !Turn.wentOnAfter(turn, at)
})

const isDue = (alert: AlertQueue.Waiting): Effect.Effect<boolean, never, Core> => {
  const { kind, session, request } = alert
  if (Address.machine(session) !== undefined) return Effect.succeed(true)
  if (request !== null) return stillWaits({ session, id: request })
  return kind === "finished" ? isRealEnd(alert) : Effect.succeed(true)
}

/** The file that the command's first word names, if it exists. It is never looked for in a project. */
export const locate = Effect.fnUntraced(function* (program: string): Effect.fn.Return<string | undefined, never, Core> {
  const { home } = (yield* Environment).folders
  return /[\\/]/.test(program) ? Path.resolve(home, Path.expand(program, home)) : yield* SearchPath.find(program)
})

const deliver = Effect.fnUntraced(function* (alert: AlertQueue.Waiting) {
  const [name, ...args] = (yield* Settings.get(NotifySettings.command)) ?? []
  if (name === undefined || !(yield* isDue(alert))) return
  const program = yield* locate(name)
  if (program === undefined) return yield* new Processes.ProcessError({ program: name, reason: "is not installed" })
  yield* Processes.output([program, ...args], {
    cwd: (yield* Environment).folders.home,
    stdin: `${Text.toJson(AlertQueue.json(alert))}\n`,
    timeoutMs: AlertQueue.TIMEOUT_MS,
  })
})

/** A command that fails is not run again, since it may have sent its message. */
export const run = Effect.fnUntraced(function* (runner: string): Effect.fn.Return<void, FileError, Core> {
  for (;;) {
    const alert = yield* NotifyCommand.changeQueue((queue, now) => AlertQueue.take(queue, runner, now))
    if (alert === undefined) return
    yield* deliver(alert).pipe(
      Log.orElse("notifyCommand failed.", undefined),
      Log.isolate("notifyCommand could not be started."),
    )
    yield* Settings.Settings.use(({ reload }) => reload)
  }
}, Log.ignore("The alerts for notifyCommand could not be read."))
