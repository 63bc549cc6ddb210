/** Keeps the context number in the beacon, and warns when it crosses a threshold. */
import * as Effect from "effect/Effect"
import * as Json from "../../domain/base/Json.ts"
import type * as Beacon from "../../domain/sessions/Beacon.ts"
import * as Notice from "../../domain/sessions/Notice.ts"
import * as Band from "../../domain/status-line/Band.ts"
import * as ContextGauge from "../../domain/status-line/ContextGauge.ts"
import * as ContextWindow from "../../domain/status-line/ContextWindow.ts"
import * as StatusMessages from "../../domain/status-line/StatusMessages.ts"
import * as StatusSettings from "../../domain/status-line/StatusSettings.ts"
import { Environment } from "../../services/Environment.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import * as Notices from "../sessions/Notices.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"

export const limits: Effect.Effect<ContextGauge.Limits, never, Settings.Settings> = Effect.all({
  window: Settings.get(StatusSettings.contextLimit),
  soft: Settings.get(StatusSettings.softThreshold),
  hard: Settings.get(StatusSettings.hardThreshold),
})

export const gauge: Effect.Effect<ContextGauge.ContextGauge, never, Session.Session> = Effect.map(
  Session.read(ContextGauge.document),
  (stored) => stored ?? ContextGauge.empty,
)

/** Updates the gauge and the beacon. It reads first, since most calls change nothing and need no lock. */
export const record = Effect.fnUntraced(function* (
  change: (gauge: ContextGauge.ContextGauge) => ContextGauge.ContextGauge,
  also: Partial<Pick<Beacon.Beacon, "model" | "costUsd">> = {},
  seen?: Beacon.Beacon,
) {
  const bounds = yield* limits
  const advance = (before = ContextGauge.empty): ContextGauge.ContextGauge => ContextGauge.rearm(change(before), bounds)
  const known = yield* gauge
  const latest = Json.isSame(advance(known), known)
    ? known
    : yield* Session.modify(ContextGauge.document, (before) => {
        const next = advance(before)
        return [next, next]
      })
  const stamp = (beacon: Beacon.Beacon) => ({
    ...beacon,
    ...also,
    context: ContextGauge.assess(latest, bounds)?.use ?? null,
  })
  const beacon = seen ?? (yield* OwnBeacon.read)
  if (beacon !== undefined && !Json.isSame(stamp(beacon), beacon)) yield* OwnBeacon.update(stamp)
  return latest
})

/** For a classic hook whose payload says how many tokens the model holds. */
export const noteCapacity = Effect.fnUntraced(function* (capacity: number) {
  const { variables } = yield* Environment
  const window = ContextWindow.expected(capacity, variables)
  yield* record((it) => ContextGauge.withEstimate(it, window))
})

/** Marks a warning as given and returns the reading, if it is due. Of several parallel hooks, only one gets it. */
const claim = Effect.fnUntraced(function* (
  isDue: (gauge: ContextGauge.ContextGauge, level: ContextGauge.Level) => boolean,
  done: (level: ContextGauge.Level) => Partial<ContextGauge.ContextGauge>,
) {
  const known = yield* gauge
  const use = ContextGauge.assess(known, yield* limits)?.use
  if (use === undefined || !isDue(known, use.level)) return undefined
  if (use.level === "hard" && (yield* Notices.current).has(Notice.BYPASS)) return undefined
  return yield* Session.modify(ContextGauge.document, (it = known) =>
    isDue(it, use.level) ? [use, { ...it, ...done(use.level) }] : [undefined, it],
  )
})

export const warnOwner = Effect.gen(function* () {
  const use = yield* claim(
    ({ warned }, level) => ContextGauge.isAbove(level, warned),
    (warned) => ({ warned }),
  )
  const text = use && Band.contextWarning(use, yield* Settings.language)
  if (text !== undefined) yield* SessionUi.use((ui) => ui.toast(text))
})

/** Runs as a prompt is sent. Any earlier, a compaction could make the message untrue before the model reads it. */
export const tellModel = Effect.gen(function* () {
  const use = yield* claim(
    ({ isModelTold }, level) => level === "hard" && !isModelTold,
    () => ({ isModelTold: true }),
  )
  if (use === undefined) return
  const text = yield* Settings.say(StatusMessages.offerHandoff)
  yield* SessionUi.use((ui) => ui.tell(text(use.percent)))
})
