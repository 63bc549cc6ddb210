/** Sessions with the features that write the history and announce events, on one in-memory machine. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as TestClock from "effect/testing/TestClock"
import * as LocalAnswers from "../../src/programs/approvals/LocalAnswers.ts"
import * as Permission from "../../src/programs/approvals/Permission.ts"
import * as CommandRunner from "../../src/programs/notify/CommandRunner.ts"
import * as OwnAlerts from "../../src/programs/notify/OwnAlerts.ts"
import * as History from "../../src/programs/sessions/History.ts"
import * as OwnBeacon from "../../src/programs/sessions/OwnBeacon.ts"
import * as TurnHistory from "../../src/programs/sessions/TurnHistory.ts"
import * as CostEvents from "../../src/programs/status-line/CostEvents.ts"
import * as CostMeter from "../../src/programs/status-line/CostMeter.ts"
import { OwnPid } from "../../src/services/OwnPid.ts"
import * as RequestListener from "../../src/services/RequestListener.ts"
import * as World from "../../src/services/test/World.ts"
import * as Approvals from "../approvals/Scene.ts"

export { bash, finish, question, RULES, STATE } from "../approvals/Scene.ts"

export function make(settings: object = {}) {
  const machine = Approvals.make()
  const configure = (values: object) =>
    machine.put(`${World.HOME}/.config/watchdeck/config.json`, JSON.stringify(values))
  configure({ notifyCommand: ["/bin/page"], ...settings })

  const session = (id = "one", options = {}) => {
    const own = machine.session(id, options)
    const listeners = [OwnBeacon, LocalAnswers, TurnHistory, OwnAlerts].map(({ observe }) => observe)
    return {
      ...own,
      observe: (...events) =>
        Effect.forEach(events, (event) =>
          own.inside(Effect.forEach([...listeners, CostEvents.fromTranscript], (listen) => listen(event))),
        ),
      costs: (usd: number) => own.inside(Effect.flatMap(OwnBeacon.read, (beacon) => CostMeter.note(beacon, usd))),
      /** Starts the hook that waits, and gives it with its request, if that was published. */
      ask: Effect.fnUntraced(function* (call) {
        const hook = yield* Permission.decide(call).pipe(
          Effect.provide(RequestListener.layer(OwnAlerts.ofRequest)),
          Effect.provideService(OwnPid, own.pid),
          own.inside,
          Effect.forkChild,
        )
        yield* TestClock.adjust(10)
        return { hook, request: (yield* own.row)?.pending.at(-1) }
      }),
    }
  }

  const report = (since = 0, most?: number, kinds?) =>
    machine.inDeck(
      Effect.provide(
        History.History.use((history) => history.since(since, most, kinds)),
        Layer.fresh(History.layer),
      ),
    )
  const summaries = (...kinds: string[]) =>
    Effect.map(report(0, undefined, kinds), ({ events }) => events.map(({ summary }) => summary))

  /** Runs the command for the alerts that wait, and gives what it read. */
  const sent = Effect.suspend(() => {
    const inputs = []
    const run = (_argv, { stdin }) => Effect.sync(() => (inputs.push(JSON.parse(stdin)), { exitCode: 0, stdout: "" }))
    const { layer } = World.make({ disk: machine.disk, run })
    return Effect.as(Approvals.finish(Effect.provide(CommandRunner.run("test"), layer, { local: true })), inputs)
  })

  return { ...machine, configure, session, report, summaries, sent }
}

export const prompted = (text = "Fix it.") => ({ _tag: "Prompted", text })
export const replied = (reply = "Done.") => ({ _tag: "TurnEnded", outcome: "answered", reply })
export const started = (source = "startup") => ({ _tag: "Started", source })
/** Made here, so that no file holds something that looks like a token. */
export const TOKEN = `ghp_${"aB3dE9fGh2Jk".repeat(3)}`
