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
import type { Base } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import * as SessionFiles from "../claude/SessionFiles.ts"
import * as Beacons from "../sessions/Beacons.ts"
import * as Notices from "../sessions/Notices.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as ContextMonitor from "./ContextMonitor.ts"
import * as GitSegment from "./GitSegment.ts"
import * as Themes from "./Themes.ts"

// Looks at the other sessions. Their names cost a file each, so only those that wait get one.

/** Left undecoded: its schema would be built at every refresh. */
const hostFile = Effect.fnUntraced(function* (beacon: Beacon.Beacon) {
  if (beacon.pidSpace !== (yield* Processes.use(({ machine }) => machine)).pidSpace) return undefined
  return Result.getOrUndefined(Json.parse((yield* SessionFiles.text(beacon)) ?? ""))
})

export const findPeers = Effect.fnUntraced(function* (
  id: string,
): Effect.fn.Return<StatusFacts.Peers, never, Base | State | Session.Session> {
  const others = (yield* Beacons.others(id)).beacons
  const waiting = Peers.waiting(others)
  const own = waiting.length === 0 ? undefined : yield* OwnBeacon.read
  const all = own === undefined ? others : [own, ...others]
  const names: Array<string> = []
  for (const beacon of waiting) names.push(Peers.name(beacon, yield* hostFile(beacon), all))
  return {
    count: Peers.count(id, others, (yield* Session.read(OrchestratorLink.peersDocument))?.ids ?? []),
    waiting: names,
  }
})

// Collects the facts for the status line and the band.

export interface Wishes {
  /** In place of the configured theme. */
  readonly theme?: string | undefined
  readonly gitTimeoutMs: number
}

/** What lies outside the session, and takes files and processes to learn. */
export const surroundings = Effect.fnUntraced(function* (wishes: Wishes) {
  const { id, cwd } = yield* Session.identity
  const {
    folders: { home },
    variables,
  } = yield* Environment
  const depth = Colour.depth(variables, true)
  const language = yield* Settings.language
  const sources = yield* Settings.sources
  const { theme, problem } = yield* Themes.choose(wishes.theme)
  const occasion = { touchedAt: (yield* Session.read(Work.document))?.touchedAt ?? 0, timeoutMs: wishes.gitTimeoutMs }
  return {
    look: { theme: StatusLine.within(depth, theme), language },
    depth,
    machine: Theme.shows(theme, "machine") ? yield* Themes.identifyComputer : undefined,
    folder: Path.abbreviate(cwd, home),
    repository: Theme.shows(theme, "git") ? yield* GitSegment.read(cwd, occasion) : undefined,
    peers: yield* findPeers(id),
    problems: [
      ...SettingList.problems(yield* Settings.KnownSettings, sources, language).map((text): StatusFacts.Problem => ({
        text,
        command: "config",
      })),
      ...(problem === undefined ? [] : [{ text: problem, command: "theme" } as const]),
    ].map(({ text, command }) => ({ text: Path.abbreviate(text, home), command })),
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
