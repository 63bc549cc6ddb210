/** Hands alerts to `notifyCommand`. A process of its own runs the command, so that nothing waits for it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Alert } from "../../domain/notify/Alert.ts"
import * as AlertQueue from "../../domain/notify/AlertQueue.ts"
import * as NotifySettings from "../../domain/notify/NotifySettings.ts"
import type { Environment } from "../../services/Environment.ts"
import type { FileError } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import type { Processes } from "../../services/Processes.ts"
import * as RandomId from "../../services/RandomId.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as OwnCli from "../base/OwnCli.ts"

export const isSet: Effect.Effect<boolean, never, Settings.Settings> = Effect.map(
  Settings.get(NotifySettings.command),
  (argv = []) => argv.length > 0,
)

export const isWanted = ({ kind }: Alert): Effect.Effect<boolean, never, Settings.Settings> =>
  kind === "budget" ? Effect.succeed(true) : Settings.get(NotifySettings.switchOf(kind))

export const changeQueue = <A>(
  change: (queue: AlertQueue.AlertQueue, now: number) => readonly [A, AlertQueue.AlertQueue],
): Effect.Effect<A, FileError, State> =>
  State.use((state) =>
    state.locked(
      AlertQueue.FILE,
      Effect.gen(function* () {
        const before = (yield* state.load(AlertQueue.FILE, AlertQueue.schema())) ?? AlertQueue.empty
        const [result, after] = change(before, yield* Clock.currentTimeMillis)
        if (after !== before) yield* state.save(AlertQueue.FILE, after)
        return result
      }),
    ),
  )

/** Of all the processes that announce the same alert, the first one counts. */
export const announce = (
  alert: Alert,
): Effect.Effect<void, never, Environment | Processes | Settings.Settings | State> =>
  Effect.gen(function* () {
    if (!(yield* isSet) || !(yield* isWanted(alert))) return
    const runner = yield* RandomId.hex(12)
    const { needsRunner, isOverfull } = yield* changeQueue((queue, now) => AlertQueue.add(queue, alert, runner, now))
    if (isOverfull) yield* Effect.logWarning("notifyCommand is too slow, so the oldest alert that waited was dropped.")
    if (needsRunner) yield* OwnCli.detach(["run-notify-command", runner], { cwd: (yield* State).absolute(".") })
  }).pipe(Effect.uninterruptible, Log.ignore("An alert was not handed to notifyCommand."))
