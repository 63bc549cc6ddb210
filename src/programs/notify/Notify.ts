/** Tells the person, through the channels that are switched on. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Alert from "../../domain/notify/Alert.ts"
import * as Channel from "../../domain/notify/Channel.ts"
import * as NotifySettings from "../../domain/notify/NotifySettings.ts"
import { Environment } from "../../services/Environment.ts"
import * as Log from "../../services/Log.ts"
import { Screen } from "../../services/Screen.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as TerminalCommand from "../terminal/TerminalCommand.ts"

const FILE = "notified.json"
const REMEMBERED = 256
const Notified = Schema.Struct({ keys: Schema.Array(Schema.String) })

const SWITCHES = {
  permission: NotifySettings.waiting,
  question: NotifySettings.waiting,
  failed: NotifySettings.failed,
  finished: NotifySettings.finished,
} satisfies Record<Alert.Kind, unknown>

/** Of several open decks, the first to see an event announces it. If that cannot be settled, each does. */
const claim = (alerts: ReadonlyArray<Alert.Alert>) =>
  State.use((state) =>
    state.locked(
      FILE,
      Effect.gen(function* () {
        const known = (yield* state.load(FILE, Notified))?.keys ?? []
        const fresh = alerts.filter(({ key }) => !known.includes(key))
        yield* state.save(FILE, { keys: [...known, ...fresh.map(({ key }) => key)].slice(-REMEMBERED) })
        return fresh
      }),
    ),
  ).pipe(Log.orElse("A notification may come twice.", alerts))

const showOnDesktop = Effect.fnUntraced(function* (alert: Alert.Alert) {
  const { variables, platform } = yield* Environment
  const bySystem = Effect.asVoid(TerminalCommand.output(Channel.system(alert, platform === "macos")))
  const byTerminal = Screen.use((screen) => screen.signal(Channel.sequence(alert, variables)))
  switch (yield* Settings.get(NotifySettings.desktop)) {
    case "auto":
      return yield* Channel.hasDesktop(variables, platform === "macos")
        ? Effect.catch(bySystem, (error) =>
            Effect.andThen(Effect.logInfo("The terminal notifies instead.", error), byTerminal),
          )
        : byTerminal
    case "system":
      return yield* bySystem.pipe(Log.orElseQuietly("No desktop notification was shown.", undefined))
    case "terminal":
      return yield* byTerminal
    case "off":
      return
  }
})

const play = ({ kind }: Alert.Alert) =>
  Environment.use(({ platform }) =>
    Effect.firstSuccessOf(Channel.sound(kind, platform === "macos").map(TerminalCommand.output)).pipe(
      Log.orElseQuietly("No sound was played.", undefined),
    ),
  )

export const send = Effect.fnUntraced(function* (alerts: ReadonlyArray<Alert.Alert>) {
  const wanted = yield* Effect.filter(alerts, ({ kind }) => Settings.get(SWITCHES[kind]))
  const alert = wanted.length === 0 ? undefined : Alert.merge(yield* claim(wanted))
  if (alert === undefined) return
  if (yield* Settings.get(NotifySettings.bell)) yield* Screen.use((screen) => screen.signal(Channel.BELL))
  const sound = (yield* Settings.get(NotifySettings.sound)) ? play(alert) : Effect.void
  yield* Effect.all([showOnDesktop(alert), sound], { concurrency: 2, discard: true })
})
