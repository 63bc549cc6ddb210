/** Collects the facts for the status line and the band. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Beacon from "../../domain/beacon/Beacon.ts"
import * as Path from "../../domain/host/Path.ts"
import type { Facts, Problem } from "../../domain/hud/Facts.ts"
import * as Gauge from "../../domain/hud/Gauge.ts"
import * as StatusLine from "../../domain/hud/StatusLine.ts"
import * as Theme from "../../domain/hud/Theme.ts"
import * as Work from "../../domain/hud/Work.ts"
import * as Say from "../../domain/messages/Hud.ts"
import * as Colour from "../../domain/screen/Colour.ts"
import * as General from "../../domain/settings/General.ts"
import * as Settings from "../../domain/settings/Settings.ts"
import * as Config from "../../services/Config.ts"
import { Environment } from "../../services/Environment.ts"
import * as Session from "../../services/Session.ts"
import * as Notices from "../session/Notices.ts"
import * as Computer from "./Computer.ts"
import * as Monitor from "./Monitor.ts"
import * as Neighbours from "./Neighbours.ts"
import * as Themes from "./Themes.ts"
import * as WorkingCopy from "./WorkingCopy.ts"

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
  const language = yield* Config.language
  const sources = yield* Config.sources
  const { theme, problem } = yield* Themes.choose(wishes.theme)
  const occasion = { touchedAt: (yield* Session.read(Work.document))?.touchedAt ?? 0, timeoutMs: wishes.gitTimeoutMs }
  return {
    look: { theme: StatusLine.within(depth, theme), language },
    depth,
    machine: Theme.shows(theme, "machine") ? yield* Computer.identify : undefined,
    folder: Path.abbreviate(cwd, home),
    repository: Theme.shows(theme, "git") ? yield* WorkingCopy.read(cwd, occasion) : undefined,
    peers: yield* Neighbours.survey(id),
    problems: [
      ...Settings.problems(sources, language).map((text): Problem => ({ text, command: "config" })),
      ...(problem === undefined ? [] : [{ text: problem, command: "theme" } as const]),
    ].map(({ text, command }) => ({ text: Path.abbreviate(text, home), command })),
  }
})
export type Surroundings = Effect.Success<ReturnType<typeof surroundings>>

/** Adds what the session's own documents say. */
export const facts = Effect.fnUntraced(function* (
  around: Surroundings,
  gauge: Gauge.Gauge,
  beacon: Beacon.Beacon | undefined,
) {
  const work = yield* Session.read(Work.document)
  const fault = yield* Session.Session.use((session) => session.fault)
  const gathered: Facts = {
    ...around,
    now: yield* Clock.currentTimeMillis,
    model: beacon?.model ?? undefined,
    context: Gauge.assess(gauge, yield* Monitor.limits),
    costUsd: beacon?.costUsd ?? undefined,
    changes: work,
    tool: beacon?.tool ?? undefined,
    subagents: beacon?.subagents.length ?? 0,
    todos: Object.values(work?.todos ?? {}),
    profile: yield* Config.get(General.profile),
    notices: yield* Notices.current,
    problems:
      fault === undefined
        ? around.problems
        : [...around.problems, { text: Say.degraded[around.look.language](fault), command: "doctor" }],
  }
  return gathered
})
