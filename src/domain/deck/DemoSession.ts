/** Simulates one sample session, a second at a time. Nothing is random, so the result is always the same. */
import * as DiffRows from "../base/DiffRows.ts"
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import * as Beacon from "../sessions/Beacon.ts"
import type * as Conversation from "../sessions/Conversation.ts"
import type { Request } from "../sessions/Request.ts"
import type { SessionList } from "../sessions/SessionList.ts"
import * as DemoScript from "./DemoScript.ts"

const WINDOW = 200_000
const TOOLS = ["Read", "Grep", "Edit", "Bash", "Read", "Glob", "Edit"]
/** When a phase repeats, it lasts no longer than this, so that the demo keeps changing. */
const REPEAT_SECONDS = 40

export interface DemoSession {
  readonly script: DemoScript.Script
  readonly items: ReadonlyArray<Conversation.Item>
  readonly isUnread: boolean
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

const phaseOf = ({ script: { phases }, finished }: DemoSession): DemoScript.Phase | undefined =>
  phases[finished % phases.length]

const enter = (sample: DemoSession, now: number): DemoSession => {
  const phase = phaseOf(sample)
  const { id: session, cwd } = sample.beacon
  if (phase?._tag !== "Ask") {
    const status = phase === undefined || phase.status === "lost" ? "idle" : phase.status
    const lastReply = sample.items.findLast((item) => item._tag === "Reply")?.text ?? ""
    const beacon = { ...sample.beacon, status, since: now, tool: null, lastReply, failure: DemoScript.FAILURE }
    return { ...sample, request: undefined, beacon, isUnread: phase?.status === "idle" && sample.finished > 0 }
  }
  const { tool, input, hold } = phase
  const sha256 = Text.sha256(`${session} ${sample.finished}`)
  const asked = { id: sha256.slice(0, 12), session, askedAt: now, tool, input, sha256, hold, cwd, project: cwd }
  const remember = tool === "Bash" && hold === null ? "npm run db:migrate:* in this project" : null
  const offers = { remember, modes: [], takesText: true }
  return { ...sample, request: { ...asked, offers, fidelity: "exact", agent: null, channel: "hook", waiter: null } }
}

export const proceed = (sample: DemoSession, now: number): DemoSession =>
  enter({ ...sample, finished: sample.finished + 1 }, now)

const begin = (script: DemoScript.Script, home: string, now: number): DemoSession => {
  const { project, branch, percent, task, subagents = [] } = script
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
    subagents: subagents.map((_, index) => `agent-${index}`),
    task,
    model: "sample-model",
    context: contextOf((percent * WINDOW) / 100),
    costUsd: percent / 20,
  }
  return enter(
    {
      script,
      items: [{ _tag: "Prompt", text: task }, ...script.items],
      isUnread: false,
      finished: 0,
      beacon,
      request: undefined,
    },
    now,
  )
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
  const seconds =
    sample.finished < sample.script.phases.length ? phase.seconds : Math.min(phase.seconds, REPEAT_SECONDS)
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

const isLost = (sample: DemoSession): boolean => {
  const phase = phaseOf(sample)
  return phase?._tag === "Spend" && phase.status === "lost"
}

/** Works for a moment on a prompt, and then waits for the next. */
export const prompt = (sample: DemoSession, text: string, now: number): DemoSession => {
  const answer = "This is a sample session, so no model has read that. A real one would answer here."
  const items = [...sample.items, { _tag: "Prompt", text } as const, { _tag: "Reply", text: answer } as const]
  const script = { ...sample.script, phases: DemoScript.AFTER_PROMPT }
  return enter({ ...sample, script, items, finished: 0 }, now)
}

export const stop = (sample: DemoSession, now: number): DemoSession =>
  enter({ ...sample, script: { ...sample.script, phases: DemoScript.AFTER_PROMPT.slice(1) }, finished: 0 }, now)

/** Adds to the list what a real one gets from other files than the beacons. */
export const complete = (list: SessionList, samples: ReadonlyArray<DemoSession>): SessionList => {
  const rows = list.rows.map((row) => {
    const sample = samples.find(({ beacon }) => beacon.id === row.id)
    return { ...row, isUnread: sample?.isUnread ?? false, status: sample && isLost(sample) ? "lost" : row.status }
  })
  return { ...list, rows, costTodayUsd: samples.reduce((sum, { beacon }) => sum + (beacon.costUsd ?? 0), 0) }
}

export const overview = ({ script, items, beacon }: DemoSession): Conversation.Overview => {
  const { todos: { texts, done } = { texts: [], done: 0 }, subagents = [], changes = [] } = script
  return {
    page: { items, earlier: null },
    todos: texts.map((text, index) => {
      const open = index === done ? "in_progress" : "pending"
      return { text, status: index < done ? "completed" : open }
    }),
    subagents: subagents.map((description) => ({ type: "general-purpose", description })),
    files: changes.map(([path]) => `${beacon.cwd}/${path}`),
  }
}

export const diff = ({ script: { changes = [] }, beacon }: DemoSession): ReadonlyArray<Conversation.FileDiff> =>
  changes.map(([path, before, after]) => ({
    path: `${beacon.cwd}/${path}`,
    note: before === "" ? "new file" : null,
    rows: DiffRows.brief(before, after),
  }))
