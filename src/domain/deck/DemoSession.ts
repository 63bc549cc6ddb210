/** Simulates one sample session, a second at a time. Nothing is random, so the result is always the same. */
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import * as Beacon from "../sessions/Beacon.ts"
import type { Request } from "../sessions/Request.ts"
import * as DemoScript from "./DemoScript.ts"

const WINDOW = 200_000
const TOOLS = ["Read", "Grep", "Edit", "Bash", "Read", "Glob", "Edit"]
/** When a phase repeats, it lasts no longer than this, so that the demo keeps changing. */
const REPEAT_SECONDS = 40

export interface DemoSession {
  readonly phases: ReadonlyArray<DemoScript.Phase>
  /** How many phases are over. */
  readonly finished: number
  readonly beacon: Beacon.Beacon
  readonly request: Request | undefined
}

const contextOf = (tokens: number): Beacon.ContextUse => {
  const percent = Math.round((100 * tokens) / WINDOW)
  const level = percent >= 65 ? "soft" : "calm"
  return { tokens, window: WINDOW, percent, level: percent >= 78 ? "hard" : level, isDoubtful: false }
}

const phaseOf = ({ phases, finished }: DemoSession): DemoScript.Phase | undefined => phases[finished % phases.length]

const enter = (sample: DemoSession, now: number): DemoSession => {
  const phase = phaseOf(sample)
  const { id: session, cwd } = sample.beacon
  if (phase?._tag !== "Ask") {
    const status = phase?.status ?? "idle"
    return { ...sample, request: undefined, beacon: { ...sample.beacon, status, since: now, tool: null } }
  }
  const { tool, input, hold } = phase
  const sha256 = Text.sha256(`${session} ${sample.finished}`)
  const asked = { id: sha256.slice(0, 12), session, askedAt: now, tool, input, sha256, hold, cwd, project: cwd }
  return { ...sample, request: { ...asked, fidelity: "exact", agent: null, channel: "hook", waiter: null } }
}

export const proceed = (sample: DemoSession, now: number): DemoSession =>
  enter({ ...sample, finished: sample.finished + 1 }, now)

const begin = (script: DemoScript.Script, home: string, now: number): DemoSession => {
  const [project, branch, percent, subagents, ...phases] = script
  const cwd = `${home}/src/${project}`
  const beacon: Beacon.Beacon = {
    ...Beacon.blank(now),
    id: `sample-${project}`,
    driver: "mod",
    attended: true,
    pid: null,
    processStart: null,
    pidSpace: "samples",
    cwd,
    workingCopy: cwd,
    branch,
    transcript: null,
    terminal: {},
    updatedAt: now,
    subagents: Array.from({ length: subagents }, (_, index) => `agent-${index}`),
    model: "sample-model",
    context: contextOf((percent * WINDOW) / 100),
    costUsd: percent / 20,
  }
  return enter({ phases, finished: 0, beacon, request: undefined }, now)
}

/** Tool calls come in waves, each session's at its own pace. */
const callTools = (beacon: Beacon.Beacon, now: number): Beacon.Beacon => {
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
  const phase = phaseOf(sample)
  if (phase?._tag !== "Spend") return sample
  const seconds = sample.finished < sample.phases.length ? phase.seconds : Math.min(phase.seconds, REPEAT_SECONDS)
  if (now - sample.beacon.since >= seconds * Time.SECOND) return proceed(sample, now)
  return phase.status === "working" ? { ...sample, beacon: callTools(sample.beacon, now) } : sample
}

/** All sample sessions at each second of their head start, which ends at `now`. */
export const history = (home: string, now: number): ReadonlyArray<ReadonlyArray<DemoSession>> => {
  const timeOf = (second: number): number => now - (DemoScript.HEAD_START - second) * Time.SECOND
  const seconds = [DemoScript.all.map((script) => begin(script, home, timeOf(0)))]
  for (let second = 1; second <= DemoScript.HEAD_START; second++)
    seconds.push((seconds.at(-1) ?? []).map((sample) => advance(sample, timeOf(second))))
  return seconds
}
