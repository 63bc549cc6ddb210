/** Plays one part of the cast, a second at a time. The same seconds always give the same play. */
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import * as Beacon from "../sessions/Beacon.ts"
import type { Request } from "../sessions/Request.ts"
import * as DemoScript from "./DemoScript.ts"

const WINDOW = 200_000
const TOOLS = ["Read", "Grep", "Edit", "Bash", "Read", "Glob", "Edit"]
/** After their first round the acts are cut to this, so that the demo keeps changing. */
const ENCORE_SECONDS = 40

export interface DemoSession {
  readonly part: DemoScript.Part
  /** How many acts are over. */
  readonly played: number
  readonly beacon: Beacon.Beacon
  readonly request: Request | undefined
}

const contextOf = (tokens: number): Beacon.ContextUse => {
  const percent = Math.round((100 * tokens) / WINDOW)
  const level = percent >= 78 ? "hard" : percent >= 65 ? "soft" : "calm"
  return { tokens, window: WINDOW, percent, level, isDoubtful: false }
}

const actOf = ({ part: { acts }, played }: DemoSession): DemoScript.Act | undefined => acts[played % acts.length]

const enter = (sample: DemoSession, now: number): DemoSession => {
  const act = actOf(sample)
  const { id: session, cwd } = sample.beacon
  if (act?._tag !== "Ask") {
    const status = act?.status ?? "idle"
    return { ...sample, request: undefined, beacon: { ...sample.beacon, status, since: now, tool: null } }
  }
  const { tool, input, hold } = act
  const sha256 = Text.sha256(`${session} ${sample.played}`)
  const asked = { id: sha256.slice(0, 12), session, askedAt: now, tool, input, sha256, hold, cwd, project: cwd }
  return { ...sample, request: { ...asked, fidelity: "exact", agent: null, channel: "hook", waiter: null } }
}

export const proceed = (sample: DemoSession, now: number): DemoSession =>
  enter({ ...sample, played: sample.played + 1 }, now)

const begin = (part: DemoScript.Part, home: string, now: number): DemoSession => {
  const cwd = `${home}/src/${part.project}`
  const beacon: Beacon.Beacon = {
    ...Beacon.blank(now),
    id: `sample-${part.project}`,
    driver: "mod",
    attended: true,
    pid: null,
    processStart: null,
    pidSpace: "samples",
    cwd,
    workingCopy: cwd,
    branch: part.branch,
    transcript: null,
    terminal: {},
    updatedAt: now,
    subagents: Array.from({ length: part.subagents }, (_, index) => `agent-${index}`),
    model: "sample-model",
    context: contextOf((part.percent * WINDOW) / 100),
    costUsd: part.percent / 20,
  }
  return enter({ part, played: 0, beacon, request: undefined }, now)
}

/** Tool calls come in waves, each session's at its own pace. */
const toil = (beacon: Beacon.Beacon, now: number): Beacon.Beacon => {
  const second = Math.round((now - beacon.startedAt) / Time.SECOND)
  const pace = 0.3 + 0.28 * Math.sin(second / (7 + beacon.id.length) + beacon.id.charCodeAt(7))
  if ((second * 0.618) % 1 > pace) return beacon
  const tokens = (beacon.context?.tokens ?? 0) + 400
  return {
    ...beacon,
    tool: TOOLS[beacon.toolCount % TOOLS.length] ?? null,
    toolCount: beacon.toolCount + 1,
    context: contextOf(tokens > 0.9 * WINDOW ? WINDOW / 8 : tokens),
    costUsd: (beacon.costUsd ?? 0) + 0.013,
  }
}

export const advance = (before: DemoSession, now: number): DemoSession => {
  const sample = { ...before, beacon: { ...before.beacon, updatedAt: now } }
  const act = actOf(sample)
  if (act?._tag !== "Spend") return sample
  const seconds = sample.played < sample.part.acts.length ? act.seconds : Math.min(act.seconds, ENCORE_SECONDS)
  if (now - sample.beacon.since >= seconds * Time.SECOND) return proceed(sample, now)
  return act.status === "working" ? { ...sample, beacon: toil(sample.beacon, now) } : sample
}

/** The cast at each second up to the opening, which is `now`. */
export const rehearsal = (home: string, now: number): ReadonlyArray<ReadonlyArray<DemoSession>> => {
  const timeOf = (second: number): number => now - (DemoScript.OPENING - second) * Time.SECOND
  const scenes = [DemoScript.all.map((part) => begin(part, home, timeOf(0)))]
  for (let second = 1; second <= DemoScript.OPENING; second++)
    scenes.push((scenes.at(-1) ?? []).map((sample) => advance(sample, timeOf(second))))
  return scenes
}
