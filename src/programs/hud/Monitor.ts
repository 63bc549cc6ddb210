/** Keeps the context number in the beacon, and warns when it crosses a threshold. */
import * as Effect from "effect/Effect"
import type * as Beacon from "../../domain/beacon/Beacon.ts"
import * as Gauge from "../../domain/hud/Gauge.ts"
import * as Warning from "../../domain/hud/Warning.ts"
import * as Window from "../../domain/hud/Window.ts"
import * as Say from "../../domain/messages/Hud.ts"
import * as Notice from "../../domain/session/Notice.ts"
import * as Settings from "../../domain/settings/Hud.ts"
import * as Json from "../../domain/store/Json.ts"
import * as Config from "../../services/Config.ts"
import { Environment } from "../../services/Environment.ts"
import * as Session from "../../services/Session.ts"
import { Surface } from "../../services/Surface.ts"
import * as OwnBeacon from "../beacon/Own.ts"
import * as Notices from "../session/Notices.ts"

export const limits: Effect.Effect<Gauge.Limits, never, Config.Config> = Effect.all({
  window: Config.get(Settings.contextLimit),
  soft: Config.get(Settings.softThreshold),
  hard: Config.get(Settings.hardThreshold),
})

export const gauge: Effect.Effect<Gauge.Gauge, never, Session.Session> = Effect.map(
  Session.read(Gauge.document),
  (stored) => stored ?? Gauge.empty,
)

/** Changes the gauge, and has the beacon say the same. It looks first, since most calls change nothing and need no lock. */
export const record = Effect.fnUntraced(function* (
  change: (gauge: Gauge.Gauge) => Gauge.Gauge,
  also: Partial<Pick<Beacon.Beacon, "model" | "costUsd">> = {},
  seen?: Beacon.Beacon,
) {
  const bounds = yield* limits
  const advance = (before = Gauge.empty): Gauge.Gauge => Gauge.rearm(change(before), bounds)
  const known = yield* gauge
  const latest = Json.isSame(advance(known), known)
    ? known
    : yield* Session.modify(Gauge.document, (before) => {
        const next = advance(before)
        return [next, next]
      })
  const stamp = (beacon: Beacon.Beacon) => ({ ...beacon, ...also, context: Gauge.assess(latest, bounds)?.use ?? null })
  const beacon = seen ?? (yield* OwnBeacon.read)
  if (beacon !== undefined && !Json.isSame(stamp(beacon), beacon)) yield* OwnBeacon.update(stamp)
  return latest
})

/** For a classic hook whose payload says how many tokens the model holds. */
export const noteCapacity = Effect.fnUntraced(function* (capacity: number) {
  const { variables } = yield* Environment
  const window = Window.expected(capacity, variables)
  yield* record((it) => Gauge.withEstimate(it, window))
})

/** Marks a warning as given and returns the reading, if it is due. Of hooks that run side by side, one gets it. */
const claim = Effect.fnUntraced(function* (
  isDue: (gauge: Gauge.Gauge, level: Gauge.Level) => boolean,
  done: (level: Gauge.Level) => Partial<Gauge.Gauge>,
) {
  const known = yield* gauge
  const use = Gauge.assess(known, yield* limits)?.use
  if (use === undefined || !isDue(known, use.level)) return undefined
  if (use.level === "hard" && (yield* Notices.current).has(Notice.BYPASS)) return undefined
  return yield* Session.modify(Gauge.document, (it = known) =>
    isDue(it, use.level) ? [use, { ...it, ...done(use.level) }] : [undefined, it],
  )
})

export const warnOwner = Effect.gen(function* () {
  const use = yield* claim(
    ({ warned }, level) => Gauge.isAbove(level, warned),
    (warned) => ({ warned }),
  )
  const text = use && Warning.about(use, yield* Config.language)
  if (text !== undefined) yield* Surface.use((surface) => surface.toast(text))
})

/** Runs as a prompt is sent. Told any earlier, the model could hear it after a compaction has made it untrue. */
export const tellModel = Effect.gen(function* () {
  const use = yield* claim(
    ({ isModelTold }, level) => level === "hard" && !isModelTold,
    () => ({ isModelTold: true }),
  )
  if (use === undefined) return
  const text = yield* Config.say(Say.offerHandoff)
  yield* Surface.use((surface) => surface.tell(text(use.percent)))
})
