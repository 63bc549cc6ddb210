/** `watchdeck run`: Claude Code as a child, which is relaunched for a handoff where no mod can switch in place. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as HostSession from "../../domain/deck/HostSession.ts"
import * as Autopilot from "../../domain/handoff/Autopilot.ts"
import * as Launch from "../../domain/handoff/Launch.ts"
import * as Prompts from "../../domain/handoff/Prompts.ts"
import * as Turns from "../../domain/handoff/Turns.ts"
import type { Identity } from "../../domain/session/Identity.ts"
import * as Time from "../../domain/text/Time.ts"
import { Config } from "../../services/Config.ts"
import { Environment } from "../../services/Environment.ts"
import { type Child, Foreground } from "../../services/Foreground.ts"
import { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import { State } from "../../services/State.ts"
import * as OwnBeacon from "../beacon/Own.ts"
import * as Survey from "../beacon/Survey.ts"
import * as Host from "../deck/Host.ts"
import * as Gather from "./Gather.ts"
import * as Loadout from "./Loadout.ts"
import * as Pilot from "./Pilot.ts"
import * as Log from "../../services/Log.ts"

const BANNER_MS = 8 * Time.SECOND
/** The system notes a key only if the one before it is older than this. */
const KEY_RESOLUTION_MS = 8 * Time.SECOND

/** The child's session, unless the mod has it in hand. */
const sessionOf = Effect.fnUntraced(function* ({ pid }: Child) {
  const { pidSpace } = yield* Processes.use((processes) => processes.machine)
  const own = (yield* Survey.take).beacons.filter((it) => it.pid === pid && it.pidSpace === pidSpace)
  const beacon = own.toSorted((a, b) => b.startedAt - a.startedAt)[0]
  if (beacon?.driver !== "classic") return undefined
  const turns = yield* State.use((state) => state.load(Turns.document.path(beacon.id), Turns.document.schema))
  const { id, cwd, transcript, driver } = beacon
  return { id, cwd, driver, project: turns?.project ?? cwd, transcript: transcript ?? undefined }
})

/** No hook fires after Esc or while a menu is open, so the host's own file is believed before the beacon. */
const isBusy = Effect.gen(function* () {
  const beacon = yield* OwnBeacon.read
  const host = yield* Host.read(beacon?.pid ?? null)
  const status = host?.status ? HostSession.status(host) : beacon?.status
  return status !== "idle" && status !== "error"
})

/** Gives the exit status of the last child. */
export const run = Effect.fnUntraced(function* (args: ReadonlyArray<string>) {
  const foreground = yield* Foreground
  const loadout = yield* Loadout.flags(args)
  const launch = (words: ReadonlyArray<string>, cwd: string) =>
    foreground.start(["claude", ...loadout, ...words], { cwd, env: { WATCHDECK_SUPERVISOR: "1" } })

  const { cwd } = yield* Environment
  let child = yield* launch(args, cwd)
  let identity: Identity | undefined
  let successor: { readonly prompt: string; readonly cwd: string } | undefined

  // Work that was left running would keep this process, and the user's shell, waiting.
  const scope = yield* Effect.scope
  const fork: Pilot.Driver["fork"] = (work) => Effect.forkIn(work, scope)

  const tick = Pilot.make({
    gather: Gather.gather,
    fork,
    glance: Effect.gen(function* () {
      const touchedAt = yield* foreground.touchedAt
      const now = yield* Clock.currentTimeMillis
      return { touchedAt, isBusy: Math.abs(now - touchedAt) < KEY_RESOLUTION_MS || (yield* isBusy) }
    }),
    countdown: foreground.banner,
    say: (line) =>
      foreground
        .banner(line)
        .pipe(Effect.andThen(fork(Effect.delay(foreground.banner(undefined), BANNER_MS))), Effect.asVoid),
    switchOver: (prompt) =>
      Effect.suspend(() => {
        successor = { prompt, cwd: identity?.project ?? cwd }
        return child.end
      }),
  })

  yield* Effect.gen(function* () {
    yield* Config.use((config) => config.reload)
    // Between two children there is no session, and the handoff's deadline must still run out.
    identity = (yield* sessionOf(child)) ?? identity
    if (identity !== undefined) yield* Effect.provide(tick, Session.layerOnDisk(identity))
  }).pipe(
    Log.isolate("The supervisor missed a look at its session."),
    Effect.delay(Autopilot.TICK_MS),
    Effect.forever,
    Effect.forkScoped,
  )

  for (;;) {
    const status = yield* child.exit
    if (successor === undefined) return status
    const dismissal = yield* foreground.dismissal
    if (dismissal !== undefined) return dismissal
    const { prompt, cwd: folder } = successor
    successor = undefined
    child = yield* launch(Launch.again(args, `${prompt} ${Prompts.RELAUNCHED}`), folder)
  }
}, Effect.scoped)
