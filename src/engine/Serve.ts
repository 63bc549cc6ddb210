/** Puts the engine together: the program for each request of the bridge, and the features that listen to the session's events. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as FiberMap from "effect/FiberMap"
import * as Latch from "effect/Latch"
import * as Layer from "effect/Layer"
import * as Ref from "effect/Ref"
import type { Call } from "../domain/claude/Protocol.ts"
import * as GateSettings from "../domain/gate/GateSettings.ts"
import * as CutOutput from "../domain/guard/CutOutput.ts"
import * as ProfileMessages from "../domain/guard/ProfileMessages.ts"
import * as CollectorOutput from "../domain/orchestrator/CollectorOutput.ts"
import * as OrchestratorLink from "../domain/orchestrator/OrchestratorLink.ts"
import * as AllFeatures from "../features/AllFeatures.ts"
import * as ApprovalEvents from "../programs/approvals/ApprovalEvents.ts"
import * as EngineGuard from "../programs/guard/EngineGuard.ts"
import * as HeldReceipts from "../programs/guard/HeldReceipts.ts"
import * as Redact from "../programs/guard/Redact.ts"
import * as OwnAlerts from "../programs/notify/OwnAlerts.ts"
import * as Collector from "../programs/orchestrator/Collector.ts"
import * as CollectorSchedule from "../programs/orchestrator/CollectorSchedule.ts"
import * as OrchestratorGuard from "../programs/orchestrator/OrchestratorGuard.ts"
import * as SoBeacons from "../programs/orchestrator/SoBeacons.ts"
import * as Beacons from "../programs/sessions/Beacons.ts"
import * as ExitNote from "../programs/sessions/ExitNote.ts"
import * as OwnBeacon from "../programs/sessions/OwnBeacon.ts"
import * as Snapshots from "../programs/snapshots/Snapshots.ts"
import * as UndoNotices from "../programs/snapshots/UndoNotices.ts"
import * as ContextMeter from "../programs/status-line/ContextMeter.ts"
import * as ContextMonitor from "../programs/status-line/ContextMonitor.ts"
import * as CostEvents from "../programs/status-line/CostEvents.ts"
import * as Inbox from "../programs/steering/Inbox.ts"
import type { Bridge } from "../services/Bridge.ts"
import type { InSession } from "../services/Core.ts"
import { Connection } from "../services/engine/Connection.ts"
import { Environment } from "../services/Environment.ts"
import * as Log from "../services/Log.ts"
import type { ModelCalls } from "../services/ModelCalls.ts"
import * as NodeByteFiles from "../services/node/ByteFiles.ts"
import * as NodeExactFiles from "../services/node/ExactFiles.ts"
import { Outbox } from "../services/Outbox.ts"
import * as RequestListener from "../services/RequestListener.ts"
import * as Session from "../services/Session.ts"
import { SessionUi } from "../services/SessionUi.ts"
import * as Settings from "../services/Settings.ts"
import type { Watcher } from "../services/Watcher.ts"
import * as EventQueue from "./EventQueue.ts"
import type { Screen } from "./Screen.ts"

const TICK_MS = 2000
const ENDING_MS = 3000

type Needs = Snapshots.Snapshots | InSession | Bridge | ModelCalls | Outbox | Watcher

// Each of these is a part of the bundle, which a session can start without.
const loadScreen = Effect.promise(() => import("./Screen.ts"))
const loadPermission = Effect.promise(() => import("../programs/approvals/Permission.ts"))

/** Gives an effect that builds the screen when it is first run. The fiber keeps it apart from the request that wants it. */
const screenOnDemand = Effect.gen(function* () {
  const isWanted = yield* Latch.make()
  const built = yield* Effect.forkScoped(Effect.flatMap(Effect.andThen(isWanted.await, loadScreen), ({ make }) => make))
  return Effect.andThen(isWanted.open, Fiber.join(built))
})

const features = Effect.fnUntraced(function* (screen: Effect.Effect<Screen>) {
  const [guard, ui] = [yield* EngineGuard.EngineGuard, yield* SessionUi]
  const jobs = yield* FiberMap.make<string>()
  /** Starts work that later events must not wait for, unless the last of that name is still running. */
  const start = <E, R>(name: string, work: Effect.Effect<void, E, R>): Effect.Effect<void, never, R> =>
    Effect.asVoid(FiberMap.run(jobs, name, Log.isolate(`The ${name} failed.`)(work), { onlyIfMissing: true }))
  const startOnScreen = <E, R>(name: string, work: (screen: Screen) => Effect.Effect<void, E, R>) =>
    Effect.when(start(name, Effect.flatMap(screen, work)), ui.isAttended).pipe(Effect.asVoid)
  const inbox = yield* Inbox.make
  const hasLooked = yield* Ref.make(false)

  return AllFeatures.of<InSession | Bridge | ModelCalls>(yield* ContextMeter.fromHost, {
    engine: () => OwnBeacon.nameEngine,
    "exit note": yield* ExitNote.make,
    inbox,
    cost: CostEvents.fromHost,
    rulings: guard.observe,
    display: ({ _tag }) =>
      _tag === "Tick" || _tag === "TurnEnded" ? startOnScreen("status line", (it) => it.refresh) : Effect.void,
    autopilot: ({ _tag }) =>
      _tag === "Tick" ? startOnScreen("automatic handoff", (it) => it.tickHandoff) : Effect.void,
    // Whether Session Orchestrator is in use is checked at the start and with each prompt.
    orchestrator: Effect.fnUntraced(function* ({ _tag }) {
      if (_tag !== "Tick" && _tag !== "Started" && _tag !== "Prompted") return
      const mayBegin = !(yield* Ref.getAndSet(hasLooked, true)) || _tag !== "Tick"
      if (yield* CollectorSchedule.claim(mayBegin)) yield* start("link to Session Orchestrator", Collector.refresh)
    }),
  })
})

/** Where the host's question dialog is switched off, the guard asks above the prompt. */
const withBandFallback = (screen: Effect.Effect<Screen>): Effect.Effect<SessionUi["Service"], never, SessionUi> =>
  SessionUi.useSync((ui) => ({
    ...ui,
    ask: (question) =>
      Effect.catchTag(ui.ask(question), "NoDialog", (error): ReturnType<SessionUi["Service"]["ask"]> =>
        error.isSwitchedOff ? Effect.flatMap(screen, (it) => it.askInBand(question)) : Effect.fail(error),
      ),
  }))

const beacons = Session.Session.use((session) => session.flush).pipe(
  Effect.andThen(Beacons.take),
  Effect.map(({ beacons }) => beacons),
)

const mask = (content: unknown) => Effect.provide(Redact.result(content), NodeByteFiles.layer)

/** Warms up the shield and removes dead sessions' files while the host prepares its first request, so that nothing waits for either. */
const prepare = Effect.gen(function* () {
  // V8 compiles a regular expression at its first use, and again at its second. The texts name no kind of secret,
  // because that would also compile the long patterns, which many runs never need.
  yield* mask([
    { type: "text", text: "This text has nothing to hide." },
    { type: "text", text: "Neither has this one." },
  ])
  yield* Beacons.sweep
}).pipe(Log.isolate("The shield was not warmed up, or dead sessions' files were not removed."), Effect.uninterruptible)

export const run = Effect.gen(function* () {
  yield* HeldReceipts.closeAbandoned
  yield* ApprovalEvents.withdrawAbandoned
  const [guard, screen] = [yield* EngineGuard.EngineGuard, yield* screenOnDemand]
  const feed = yield* EventQueue.make(yield* features(screen))
  const isOpen = yield* Latch.make()
  yield* Effect.forkScoped(Effect.andThen(isOpen.await, prepare))
  yield* feed.observe({ _tag: "Tick" }).pipe(Effect.delay(TICK_MS), Effect.forever, Effect.forkScoped)

  // Finalizers run in reverse order, so this one follows the next.
  yield* Effect.addFinalizer(() => OwnAlerts.ofLoss)
  // Claude Code ends the engine before it reports its own end. To report that in a new process would slow every `-p` run.
  if ((yield* Environment).variables.CLAUDE_CODE_SESSION_ATTENDED === "0")
    yield* Effect.addFinalizer(() =>
      feed.observe({ _tag: "Ended", reason: "other" }).pipe(Effect.timeoutOption(ENDING_MS)),
    )
  // If Claude Code was killed, this makes its session lost at once.
  else yield* Effect.addFinalizer(() => beacons)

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
      if (isPrompt) yield* ContextMonitor.tellModel
      // The host reports a turn only after its prompt has taken the context.
      if (isPrompt) yield* Log.isolate("The model was not told of an undo.")(UndoNotices.tell)
      yield* isOpen.open
      return yield* Outbox.use((outbox) => outbox.take("model"))
    }),
    check: aboutCall(guard.check),
    hold: aboutCall((call) => Effect.provideServiceEffect(guard.hold(call), SessionUi, withBandFallback(screen))),
    mask,
    isClean: (text) => Effect.sync(() => CutOutput.isClean(text)),
    mayAttach: Redact.mayAttach,
    permission: ({ suggestions, ...asked }) =>
      aboutCall((call) => Effect.flatMap(loadPermission, ({ decide }) => decide({ ...call, suggestions })))(asked),
    statusLine: ({ columns, theirs }) => Effect.flatMap(screen, (it) => it.statusLine(columns, theirs)),
    band: (params) => Effect.flatMap(screen, (it) => it.band(params)),
    press: (key) => Effect.flatMap(screen, (it) => it.press(key)),
    command: (params) => Effect.flatMap(screen, (it) => it.command(params)),
    profileName: (params) => Effect.flatMap(screen, (it) => it.profileName(params)),
    snapshot: () =>
      Effect.zipWith(Session.read(OrchestratorLink.document), Clock.currentTimeMillis, CollectorOutput.aged),
    beacons: () => beacons,
    soBeacons: () => Effect.flatMap(beacons, SoBeacons.all),
    profile: () => Settings.get(GateSettings.profile),
    soProfile: () => Effect.map(Settings.get(GateSettings.profile), (profile) => ProfileMessages.name.de[profile]),
    ping: () => Effect.void,
    introduce: () => Effect.void,
  })
}).pipe(
  Effect.scoped,
  Effect.provide([
    EngineGuard.layer,
    Layer.provide(Snapshots.layerEngine, NodeExactFiles.layer),
    OrchestratorGuard.layer,
    RequestListener.layer(OwnAlerts.ofRequest),
  ]),
)
