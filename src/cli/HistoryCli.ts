/** `watchdeck history`, and the command that runs `notifyCommand`. */
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as HistoryView from "../domain/sessions/HistoryView.ts"
import * as CommandRunner from "../programs/notify/CommandRunner.ts"
import { History, MOST_EVENTS } from "../programs/sessions/History.ts"
import * as Flags from "./Flags.ts"
import * as OnSessions from "./OnSessions.ts"
import * as Output from "./Output.ts"

const history = Command.make(
  "history",
  {
    since: Flag.String("since").pipe(
      Flag.withDescription("A span such as 90m, 24h or 7d, or `today`. Default: 24h"),
      Flag.withDefault("24h"),
    ),
    kind: Flag.String("kind").pipe(
      Flag.withDescription("Only these kinds of event, such as approved,denied"),
      Flag.atLeast(0),
    ),
    json: Flags.json,
  },
  Effect.fnUntraced(function* (options) {
    const now = yield* Clock.currentTimeMillis
    const since = yield* Effect.mapError(Effect.fromResult(HistoryView.parseSince(options.since, now)), Output.usage)
    const kinds = yield* Effect.mapError(Effect.fromResult(HistoryView.parseKinds(options.kind)), Output.usage)
    const { events, costs } = yield* Effect.provide(
      History.use((stored) => stored.since(since, MOST_EVENTS, kinds)),
      OnSessions.layer,
    )
    // Another machine may send every kind.
    const report = { events: events.filter(({ kind }) => kinds.includes(kind)), costs }
    yield* options.json ? Output.printJson(HistoryView.json(report)) : Output.print(HistoryView.text(report, since))
    if (events.length >= MOST_EVENTS)
      yield* Output.warn(`Only the newest ${MOST_EVENTS} events are listed. Use --kind to see older ones.`)
  }),
).pipe(
  Command.withDescription("List what the sessions did, who answered their requests, and what they cost"),
  Command.withExamples([
    { command: "watchdeck history --since 3h --kind approved", description: "What was approved while you were out" },
    { command: "watchdeck history --since today", description: "Today's events, and today's cost by project" },
  ]),
)

const runNotifyCommand = Command.make("run-notify-command", { runner: Argument.String("runner") }, ({ runner }) =>
  CommandRunner.run(runner),
).pipe(Command.withDescription("Run notifyCommand on behalf of a session or a deck"), Command.unlisted)

export const commands = [history, runNotifyCommand] as const
