/** `watchdeck run` starts Claude Code as a child. Where the mod does not load, it hands off by relaunching the child. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Ref from "effect/Ref"
import * as Schedule from "effect/Schedule"
import * as Time from "../../domain/base/Time.ts"
import type { Identity } from "../../domain/claude/Identity.ts"
import * as SessionFile from "../../domain/claude/SessionFile.ts"
import * as AutoHandoff from "../../domain/handoff/AutoHandoff.ts"
import * as ClaudeArguments from "../../domain/handoff/ClaudeArguments.ts"
import * as HandoffDocuments from "../../domain/handoff/HandoffDocuments.ts"
import * as Prompts from "../../domain/handoff/Prompts.ts"
import { Environment } from "../../services/Environment.ts"
import { type Child, Foreground } from "../../services/Foreground.ts"
import * as Log from "../../services/Log.ts"
import { OwnPid } from "../../services/OwnPid.ts"
import { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as SearchPath from "../base/SearchPath.ts"
import * as SessionFiles from "../claude/SessionFiles.ts"
import * as Beacons from "../sessions/Beacons.ts"
import * as LostSessions from "../sessions/LostSessions.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as AutoHandoffRunner from "./AutoHandoffRunner.ts"
import * as GatherFacts from "./GatherFacts.ts"
import * as PluginFlags from "./PluginFlags.ts"

const BANNER_MS = 8 * Time.SECOND
/** The system updates a terminal's access time at most this often, so later key presses go unrecorded. */
const KEY_RESOLUTION_MS = 8 * Time.SECOND

/** The child's session, unless the mod is loaded and does the handoff itself. */
const sessionOf = Effect.fnUntraced(function* ({ pid }: Child) {
  const { pidSpace } = yield* Processes.use((processes) => processes.machine)
  const own = (yield* Beacons.take).beacons.filter((it) => it.pid === pid && it.pidSpace === pidSpace)
  const beacon = own.toSorted((a, b) => b.startedAt - a.startedAt)[0]
  if (beacon?.driver !== "classic") return undefined
  const turns = yield* State.use(({ load }) =>
    load(HandoffDocuments.turns.path(beacon.id), HandoffDocuments.turns.schema),
  )
  const { id, cwd, transcript, driver } = beacon
  return { id, cwd, driver, project: turns?.project ?? cwd, transcript: transcript ?? undefined }
})

/** No hook fires after Esc or while a menu is open, so Claude Code's session file is more reliable than the beacon. */
const isBusy = Effect.gen(function* () {
  const beacon = yield* OwnBeacon.read
  const host = yield* SessionFiles.read(beacon)
  const status = host?.status ? SessionFile.status(host) : beacon?.status
  return status !== "idle" && status !== "error"
})

/** Returns the exit status of the last child. Work that is still running is interrupted, so the shell never waits. */
export const run = Effect.fnUntraced(function* (args: ReadonlyArray<string>) {
  const [foreground, scope, { cwd }] = [yield* Foreground, yield* Effect.scope, yield* Environment]
  const [flags, ownPid, state] = [yield* PluginFlags.of(args), yield* OwnPid, yield* State]
  const claude = yield* SearchPath.program("claude")
  const launch = (words: ReadonlyArray<string>, folder: string) =>
    foreground.start([claude, ...flags, ...words], { cwd: folder, env: { WATCHDECK_SUPERVISOR: String(ownPid) } })

  const child = yield* Ref.make(yield* launch(args, cwd))
  const identity = yield* Ref.make<Identity | undefined>(undefined)
  /** Set while a handoff ends the child, to the prompt for the next one. */
  const nextPrompt = yield* Ref.make<string | undefined>(undefined)
  const hideBannerLater = Effect.forkIn(Effect.delay(foreground.banner(undefined), BANNER_MS), scope)

  const driver = Layer.succeed(AutoHandoffRunner.HandoffDriver, {
    activity: Effect.gen(function* () {
      const [touchedAt, now] = [yield* foreground.touchedAt, yield* Clock.currentTimeMillis]
      return { touchedAt, isBusy: Math.abs(now - touchedAt) < KEY_RESOLUTION_MS || (yield* isBusy) }
    }),
    countdown: foreground.banner,
    say: (line) => Effect.tap(foreground.banner(line), hideBannerLater),
    switchOver: Effect.fnUntraced(function* (prompt) {
      const [{ pid, end }, session] = [yield* Ref.get(child), yield* Ref.get(identity)]
      if (session !== undefined)
        yield* LostSessions.intendEnd({ id: session.id, pid }).pipe(
          Effect.provideService(State, state),
          Log.ignore("A session that was handed off will be listed as lost."),
        )
      yield* Ref.set(nextPrompt, prompt)
      yield* end
    }),
  })

  yield* Effect.gen(function* () {
    yield* Settings.Settings.use(({ reload }) => reload)
    const found = yield* sessionOf(yield* Ref.get(child))
    // Between two children there is no session. The last one is kept, so that the handoff can still time out.
    const session = yield* Ref.updateAndGet(identity, (last) => found ?? last)
    const { tick } = yield* AutoHandoffRunner.AutoHandoffRunner
    if (session !== undefined) yield* Effect.provide(tick, Session.layerOnDisk(session))
  }).pipe(
    Log.isolate("The supervisor could not check its session."),
    Effect.schedule(Schedule.spaced(AutoHandoff.TICK_MS)),
    Effect.provide(Layer.provide(AutoHandoffRunner.layer, [driver, GatherFacts.layer])),
    Effect.forkScoped,
  )

  for (;;) {
    const status = yield* (yield* Ref.get(child)).exit
    const prompt = yield* Ref.getAndSet(nextPrompt, undefined)
    if (prompt === undefined) return status
    const dismissal = yield* foreground.dismissal
    if (dismissal !== undefined) return dismissal
    const folder = (yield* Ref.get(identity))?.project ?? cwd
    yield* Ref.set(child, yield* launch(ClaudeArguments.again(args, `${prompt} ${Prompts.RELAUNCHED}`), folder))
  }
}, Effect.scoped)
