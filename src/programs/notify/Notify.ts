/** Notifies the user through the channels that are switched on. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Alert from "../../domain/notify/Alert.ts"
import * as Channel from "../../domain/notify/Channel.ts"
import * as NotifySettings from "../../domain/notify/NotifySettings.ts"
import * as Address from "../../domain/sessions/Address.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as Turn from "../../domain/sessions/Turn.ts"
import { Environment } from "../../services/Environment.ts"
import * as Log from "../../services/Log.ts"
import { Screen } from "../../services/Screen.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as TerminalCommand from "../terminal/TerminalCommand.ts"
import * as NotifyCommand from "./NotifyCommand.ts"

const FILE = "notified.json"
const REMEMBERED = 256
const Notified = Schema.Struct({ keys: Schema.Array(Schema.String) })

/** With several decks open, the first to see an event announces it. If the shared file fails, each one does. */
const claim = Effect.fnUntraced(function* (alerts: ReadonlyArray<Alert.Alert>) {
  const state = yield* State
  const record = Effect.gen(function* () {
    const known = (yield* state.load(FILE, Notified))?.keys ?? []
    const fresh = alerts.filter(({ key }) => !known.includes(key))
    yield* state.save(FILE, { keys: [...known, ...fresh.map(({ key }) => key)].slice(-REMEMBERED) })
    return fresh
  })
  return yield* state.locked(FILE, record).pipe(Log.orElse("A notification may come twice.", alerts))
})

const showOnDesktop = Effect.fnUntraced(function* (alert: Alert.Alert) {
  const { variables, platform } = yield* Environment
  const bySystem = Effect.asVoid(TerminalCommand.output(Channel.system(alert, platform === "macos")))
  const byTerminal = Screen.use((screen) => screen.signal(Channel.sequence(alert, variables)))
  const route = yield* Settings.get(NotifySettings.desktop)
  if (route === "off") return
  if (route === "system")
    return yield* bySystem.pipe(Log.orElseQuietly("No desktop notification was shown.", undefined))
  if (route === "terminal" || !Channel.hasDesktop(variables, platform === "macos")) return yield* byTerminal
  yield* Effect.catch(bySystem, (error) =>
    Effect.andThen(Effect.logInfo("The terminal notifies instead.", error), byTerminal),
  )
})

const play = ({ kind }: Alert.Alert) =>
  Environment.use(({ platform }) =>
    Effect.firstSuccessOf(Channel.sound(kind, platform === "macos").map(TerminalCommand.output)).pipe(
      Log.orElseQuietly("No sound was played.", undefined),
    ),
  )

/** Sessions announce their own requests and turns, unless they are unguarded, older, or on another machine. */
const isLeftToDeck = Effect.fnUntraced(
  function* ({ kind, session, isUnguarded }: Alert.Alert) {
    if (kind === "lost" || kind === "budget" || Address.machine(session) !== undefined) return true
    const state = yield* State
    if ((yield* state.read(Turn.document.path(session))) !== undefined) return false
    // A session that has just ended has neither file any more, and may have announced the event.
    return isUnguarded === true || (yield* state.read(Beacon.document.path(session))) !== undefined
  },
  Log.orElse("An alert was not handed to notifyCommand.", false),
)

const runCommand = Effect.fnUntraced(function* (alerts: ReadonlyArray<Alert.Alert>) {
  if (!(yield* NotifyCommand.isSet)) return
  for (const alert of yield* Effect.filter(alerts, isLeftToDeck)) yield* NotifyCommand.announce(alert)
})

export const send = Effect.fnUntraced(function* (alerts: ReadonlyArray<Alert.Alert>) {
  const wanted = yield* Effect.filter(alerts, NotifyCommand.isWanted)
  yield* runCommand(wanted)
  const alert = wanted.length === 0 ? undefined : Alert.merge(yield* claim(wanted))
  if (alert === undefined) return
  if (yield* Settings.get(NotifySettings.bell)) yield* Screen.use((screen) => screen.signal(Channel.BELL))
  const sound = (yield* Settings.get(NotifySettings.sound)) ? play(alert) : Effect.void
  yield* Effect.all([showOnDesktop(alert), sound], { concurrency: 2, discard: true })
})
