/** `watchdeck run`: Claude Code as a child, which is relaunched for a handoff where no mod can switch in place. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import type { Identity } from "../../domain/claude/Identity.ts"
import * as SessionFile from "../../domain/claude/SessionFile.ts"
import * as AutoHandoff from "../../domain/handoff/AutoHandoff.ts"
import * as ClaudeArguments from "../../domain/handoff/ClaudeArguments.ts"
import * as HandoffProgress from "../../domain/handoff/HandoffProgress.ts"
import * as Prompts from "../../domain/handoff/Prompts.ts"
import * as SettingSources from "../../domain/settings/SettingSources.ts"
import { Environment } from "../../services/Environment.ts"
import { type Child, Foreground } from "../../services/Foreground.ts"
import * as Log from "../../services/Log.ts"
import { OwnPid } from "../../services/OwnPid.ts"
import { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as SessionFiles from "../claude/SessionFiles.ts"
import * as Beacons from "../sessions/Beacons.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as AutoHandoffRunner from "./AutoHandoffRunner.ts"
import * as GatherFacts from "./GatherFacts.ts"

const BANNER_MS = 8 * Time.SECOND
/** The system notes a key only if the one before it is older than this. */
const KEY_RESOLUTION_MS = 8 * Time.SECOND

/** The child's session, unless the mod has it in hand. */
const sessionOf = Effect.fnUntraced(function* ({ pid }: Child) {
  const { pidSpace } = yield* Processes.use((processes) => processes.machine)
  const own = (yield* Beacons.take).beacons.filter((it) => it.pid === pid && it.pidSpace === pidSpace)
  const beacon = own.toSorted((a, b) => b.startedAt - a.startedAt)[0]
  if (beacon?.driver !== "classic") return undefined
  const turns = yield* State.use((state) =>
    state.load(HandoffProgress.turnsDocument.path(beacon.id), HandoffProgress.turnsDocument.schema),
  )
  const { id, cwd, transcript, driver } = beacon
  return { id, cwd, driver, project: turns?.project ?? cwd, transcript: transcript ?? undefined }
})

/** No hook fires after Esc or while a menu is open, so the host's own file is believed before the beacon. */
const isBusy = Effect.gen(function* () {
  const beacon = yield* OwnBeacon.read
  const host = yield* SessionFiles.read(beacon)
  const status = host?.status ? SessionFile.status(host) : beacon?.status
  return status !== "idle" && status !== "error"
})

/** Gives the exit status of the last child. */
export const run = Effect.fnUntraced(function* (args: ReadonlyArray<string>) {
  const foreground = yield* Foreground
  const loadout = yield* pluginFlags(args)
  const ownPid = yield* OwnPid
  const launch = (words: ReadonlyArray<string>, cwd: string) =>
    foreground.start(["claude", ...loadout, ...words], { cwd, env: { WATCHDECK_SUPERVISOR: String(ownPid) } })

  const { cwd } = yield* Environment
  let child = yield* launch(args, cwd)
  let identity: Identity | undefined
  let successor: { readonly prompt: string; readonly cwd: string } | undefined

  // Work that was left running would keep this process, and the user's shell, waiting.
  const scope = yield* Effect.scope
  const fork: AutoHandoffRunner.Driver["fork"] = (work) => Effect.forkIn(work, scope)

  const tick = AutoHandoffRunner.make({
    gather: GatherFacts.gather,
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
    yield* Settings.Settings.use((config) => config.reload)
    // Between two children there is no session, and the handoff's deadline must still run out.
    identity = (yield* sessionOf(child)) ?? identity
    if (identity !== undefined) yield* Effect.provide(tick, Session.layerOnDisk(identity))
  }).pipe(
    Log.isolate("The supervisor missed a look at its session."),
    Effect.delay(AutoHandoff.TICK_MS),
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
    child = yield* launch(ClaudeArguments.again(args, `${prompt} ${Prompts.RELAUNCHED}`), folder)
  }
}, Effect.scoped)

// The options that give one run of Claude Code watchdeck, with no file changed.

const valueIn = (file: string, key: string) =>
  Effect.map(Settings.readSource(file), (source) => SettingSources.lookUp(source, [SettingSources.fold(key)]))

/** The host prefers a plugin that `--plugin-dir` names to an installed one of the same name, and loads only that. */
export const pluginFlags = Effect.fnUntraced(function* (args: ReadonlyArray<string>) {
  const { cwd, folders, node, pluginRoot } = yield* Environment
  const named = yield* Effect.forEach(ClaudeArguments.valuesOf(args, "--plugin-dir"), (folder) =>
    valueIn(`${Path.resolve(cwd, folder)}/.claude-plugin/plugin.json`, "name"),
  )
  const ownLines = yield* Effect.forEach(
    [`${folders.claude}/settings.json`, `${cwd}/.claude/settings.json`, `${cwd}/.claude/settings.local.json`],
    (file) => valueIn(file, "statusLine"),
  )
  const hasOwnLine =
    ownLines.some((line) => line !== undefined) || ClaudeArguments.valuesOf(args, "--settings").length > 0
  return [
    ...(named.includes("watchdeck") ? [] : [`--plugin-dir=${pluginRoot}`]),
    ...(named.includes("watchdeck-classic") ? [] : [`--plugin-dir=${pluginRoot}/classic`]),
    ...(hasOwnLine ? [] : [ClaudeArguments.statusLine(node, pluginRoot)]),
  ]
})
