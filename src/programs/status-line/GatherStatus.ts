/** Collects the facts for the status line and the band. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Colour from "../../domain/base/Colour.ts"
import * as Json from "../../domain/base/Json.ts"
import * as Path from "../../domain/base/Path.ts"
import * as GateSettings from "../../domain/gate/GateSettings.ts"
import * as OrchestratorLink from "../../domain/orchestrator/OrchestratorLink.ts"
import type * as Beacon from "../../domain/sessions/Beacon.ts"
import * as SettingList from "../../domain/settings/SettingList.ts"
import * as ContextGauge from "../../domain/status-line/ContextGauge.ts"
import * as Peers from "../../domain/status-line/Peers.ts"
import type * as StatusFacts from "../../domain/status-line/StatusFacts.ts"
import * as StatusLine from "../../domain/status-line/StatusLine.ts"
import * as StatusMessages from "../../domain/status-line/StatusMessages.ts"
import * as Theme from "../../domain/status-line/Theme.ts"
import * as Work from "../../domain/status-line/Work.ts"
import { Environment } from "../../services/Environment.ts"
import { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import * as SessionFiles from "../claude/SessionFiles.ts"
import * as Beacons from "../sessions/Beacons.ts"
import * as Notices from "../sessions/Notices.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as ContextMonitor from "./ContextMonitor.ts"
import * as GitSegment from "./GitSegment.ts"
import * as Themes from "./Themes.ts"
import * as ThisComputer from "./ThisComputer.ts"

/** Claude Code's own file on a session. It is not decoded, because the schema would be built at every refresh. */
const hostFile = Effect.fnUntraced(function* (beacon: Beacon.Beacon) {
  if (beacon.pidSpace !== (yield* Processes.use(({ machine }) => machine)).pidSpace) return undefined
  return Result.getOrUndefined(Json.parse((yield* SessionFiles.text(beacon)) ?? ""))
})

/** A name costs one file read, so only the sessions that are waiting get one. */
export const findPeers = Effect.fnUntraced(function* (id: string) {
  const others = (yield* Beacons.others(id)).beacons
  const waiting = Peers.waiting(others)
  const own = waiting.length === 0 ? undefined : yield* OwnBeacon.read
  const all = own === undefined ? others : [own, ...others]
  const names = yield* Effect.forEach(waiting, (one) => Effect.map(hostFile(one), (file) => Peers.name(one, file, all)))
  const declared = (yield* Session.read(OrchestratorLink.peersDocument))?.ids ?? []
  return { count: Peers.count(id, others, declared), waiting: names }
})

/** The facts from outside the session, which need files and processes. `wantedTheme` overrides the configured one. */
export const surroundings = Effect.fnUntraced(function* (gitTimeoutMs: number, wantedTheme?: string) {
  const { id, cwd } = yield* Session.identity
  const { folders, variables } = yield* Environment
  const depth = Colour.depth(variables, true)
  const language = yield* Settings.language
  const sources = yield* Settings.sources
  const { theme, problem } = yield* Themes.choose(wantedTheme)
  const touchedAt = (yield* Session.read(Work.document))?.touchedAt ?? 0
  const problemOf = (command: StatusFacts.Problem["command"]) => (text: string) => ({
    text: Path.abbreviate(text, folders.home),
    command,
  })
  return {
    look: { theme: StatusLine.within(depth, theme), language },
    depth,
    machine: Theme.shows(theme, "machine") ? yield* ThisComputer.identify : undefined,
    folder: Path.abbreviate(cwd, folders.home),
    repository: Theme.shows(theme, "git") ? yield* GitSegment.read(cwd, touchedAt, gitTimeoutMs) : undefined,
    peers: yield* findPeers(id),
    problems: [
      ...SettingList.problems(yield* Settings.KnownSettings, sources, language).map(problemOf("config")),
      ...(problem === undefined ? [] : [problemOf("theme")(problem)]),
    ],
  }
})
export type Surroundings = Effect.Success<ReturnType<typeof surroundings>>

/** Adds what the session's own documents say. */
export const facts = Effect.fnUntraced(function* (
  around: Surroundings,
  gauge: ContextGauge.ContextGauge,
  beacon: Beacon.Beacon | undefined,
) {
  const work = yield* Session.read(Work.document)
  const fault = yield* Session.Session.use((session) => session.fault)
  const gathered: StatusFacts.StatusFacts = {
    ...around,
    now: yield* Clock.currentTimeMillis,
    model: beacon?.model ?? undefined,
    context: ContextGauge.assess(gauge, yield* ContextMonitor.limits),
    costUsd: beacon?.costUsd ?? undefined,
    changes: work,
    tool: beacon?.tool ?? undefined,
    subagents: beacon?.subagents.length ?? 0,
    todos: Object.values(work?.todos ?? {}),
    profile: yield* Settings.get(GateSettings.profile),
    notices: yield* Notices.current,
    problems:
      fault === undefined
        ? around.problems
        : [...around.problems, { text: StatusMessages.degraded[around.look.language](fault), command: "doctor" }],
  }
  return gathered
})
