/** Puts the engine together: the program for each request of the bridge, and the features that hear the session's events. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FiberMap from "effect/FiberMap"
import * as Ref from "effect/Ref"
import * as Say from "../domain/messages/Profile.ts"
import * as Link from "../domain/orchestrator/Link.ts"
import * as Snapshot from "../domain/orchestrator/Snapshot.ts"
import type { Call } from "../domain/session/Event.ts"
import * as General from "../domain/settings/General.ts"
import * as OwnBeacon from "../programs/beacon/Own.ts"
import * as Survey from "../programs/beacon/Survey.ts"
import * as BandQuestion from "../programs/deck/BandQuestion.ts"
import * as Approvals from "../programs/deck/Observe.ts"
import * as Permission from "../programs/deck/Permission.ts"
import * as Hold from "../programs/guard/Hold.ts"
import * as TwoSteps from "../programs/guard/TwoSteps.ts"
import * as InPlace from "../programs/handoff/InPlace.ts"
import * as Display from "../programs/hud/Display.ts"
import * as Meter from "../programs/hud/Meter.ts"
import * as Monitor from "../programs/hud/Monitor.ts"
import * as SoBeacons from "../programs/orchestrator/Beacons.ts"
import * as Refresh from "../programs/orchestrator/Refresh.ts"
import * as Schedule from "../programs/orchestrator/Schedule.ts"
import * as Feed from "../programs/session/Feed.ts"
import * as Observe from "../programs/session/Observe.ts"
import * as Redact from "../programs/shield/Redact.ts"
import * as Config from "../services/Config.ts"
import { Connection } from "../services/engine/Connection.ts"
import * as Log from "../services/Log.ts"
import { Outbox } from "../services/Outbox.ts"
import * as Session from "../services/Session.ts"
import { Surface } from "../services/Surface.ts"
import * as Controls from "./Controls.ts"
import type { InSession } from "../services/Core.ts"
import type { Bridge } from "../services/Bridge.ts"
import type { Model } from "../services/Model.ts"
import type { Watcher } from "../services/Watcher.ts"
import { Environment } from "../services/Environment.ts"

const TICK_MS = 2000
const ENDING_MS = 3000

type Needs = InSession | Bridge | Model | Outbox | Watcher | BandQuestion.BandQuestion

const features = Effect.gen(function* () {
  const [twoSteps, display, inPlace] = [yield* TwoSteps.TwoSteps, yield* Display.Display, yield* InPlace.InPlace]
  const jobs = yield* FiberMap.make<string>()
  /** Starts work that later events must not wait for, unless the last of that name is still running. */
  const start = <E, R>(name: string, work: Effect.Effect<void, E, R>): Effect.Effect<void, never, R> =>
    Effect.asVoid(FiberMap.run(jobs, name, Log.isolate(`The ${name} failed.`)(work), { onlyIfMissing: true }))
  const hasLooked = yield* Ref.make(false)

  return Observe.features<InSession | Bridge | Model>(yield* Meter.make, {
    engine: () => OwnBeacon.nameEngine,
    rulings: twoSteps.observe,
    display: ({ _tag }) =>
      _tag === "Tick" || _tag === "TurnEnded" ? start("status line", display.refresh) : Effect.void,
    autopilot: ({ _tag }) => (_tag === "Tick" ? start("automatic handoff", inPlace.tick) : Effect.void),
    // First signs of its use are looked for at the start and with each prompt.
    orchestrator: Effect.fnUntraced(function* ({ _tag }) {
      if (_tag !== "Tick" && _tag !== "Started" && _tag !== "Prompted") return
      const mayBegin = !(yield* Ref.getAndSet(hasLooked, true)) || _tag !== "Tick"
      if (yield* Schedule.claim(mayBegin)) yield* start("link to Session Orchestrator", Refresh.run)
    }),
  })
})

/** Where the host's question dialog is switched off, the guard asks above the prompt. */
const withBandFallback: Effect.Effect<Surface["Service"], never, Surface | BandQuestion.BandQuestion> = Effect.zipWith(
  Surface,
  BandQuestion.BandQuestion,
  (surface, band) => ({
    ...surface,
    ask: (question) =>
      Effect.catchTag(surface.ask(question), "NoDialog", (error): ReturnType<Surface["Service"]["ask"]> =>
        error.isSwitchedOff ? band.ask(question) : Effect.fail(error),
      ),
  }),
)

const beacons = Session.Session.use((session) => session.flush).pipe(
  Effect.andThen(Survey.take),
  Effect.map((survey) => survey.beacons),
)

export const run = Effect.gen(function* () {
  yield* Hold.closeAbandoned
  yield* Approvals.withdrawAbandoned
  const [twoSteps, display, controls] = [yield* TwoSteps.TwoSteps, yield* Display.Display, yield* Controls.make]
  const feed = yield* Feed.make(yield* features)
  yield* feed.observe({ _tag: "Tick" }).pipe(Effect.delay(TICK_MS), Effect.forever, Effect.forkScoped)

  // Claude Code ends the engine before it reports its own end. To report that in a new process would slow every `-p` run.
  if ((yield* Environment).variables.CLAUDE_CODE_SESSION_ATTENDED === "0")
    yield* Effect.addFinalizer(() =>
      feed.observe({ _tag: "Ended", reason: "other" }).pipe(Effect.timeoutOption(ENDING_MS)),
    )

  const aboutCall =
    <A, R>(program: (call: Call) => Effect.Effect<A, never, R>) =>
    ({ call, cwd }: { readonly call: Call; readonly cwd: string }) =>
      Effect.andThen(feed.awaitOpening, Effect.provideService(program(call), Session.CallFolder, cwd))

  return yield* (yield* Connection).serve<Needs>({
    observe: feed.observe,
    recover: (cause) =>
      Effect.andThen(Effect.logError(`The session's last engine failed: ${cause}`), feed.observe({ _tag: "Tick" })),
    context: Effect.fnUntraced(function* ({ isPrompt }) {
      yield* feed.awaitOpening
      if (isPrompt) yield* Monitor.tellModel
      return yield* Outbox.use((outbox) => outbox.take("model"))
    }),
    check: aboutCall(twoSteps.check),
    hold: aboutCall((call) => Effect.provideServiceEffect(twoSteps.hold(call), Surface, withBandFallback)),
    mask: Redact.result,
    permission: aboutCall(Permission.decide),
    statusLine: ({ columns, theirs }) => display.statusLine(columns, theirs),
    ...controls,
    snapshot: () => Effect.zipWith(Session.read(Link.document), Clock.currentTimeMillis, Snapshot.aged),
    beacons: () => beacons,
    soBeacons: () => Effect.flatMap(beacons, SoBeacons.all),
    profile: () => Config.get(General.profile),
    soProfile: () => Effect.map(Config.get(General.profile), (profile) => Say.name.de[profile]),
    ping: () => Effect.void,
    introduce: () => Effect.void,
  })
}).pipe(Effect.scoped, Effect.provide([TwoSteps.layer, Display.layer, InPlace.layer, BandQuestion.layer]))
