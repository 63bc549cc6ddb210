/** How a session's events change its beacon. */
import type { Call, SessionEvent } from "../claude/Protocol.ts"
import * as Beacon from "./Beacon.ts"

/** How long after a subagent's end its result may still start a turn. Claude Code is idle for a moment in between. */
export const NOTIFICATION_MS = 3000

const become = (beacon: Beacon.Beacon, status: Beacon.Status, now: number): Beacon.Beacon =>
  beacon.status === status ? beacon : { ...beacon, status, since: now }

const inTurn = ({ background: _background, ...beacon }: Beacon.Beacon): Beacon.Beacon => beacon

const work = (beacon: Beacon.Beacon, now: number): Beacon.Beacon => become(inTurn(beacon), "working", now)

/** A subagent's call leaves the status alone, because a dialog may be open or the main thread idle. */
const byAgent = (beacon: Beacon.Beacon, agent: string | undefined, now: number): Beacon.Beacon =>
  agent === undefined ? work(beacon, now) : beacon

/** A classic hook reports a call before its dialog opens, and a question always opens one. */
const started = (beacon: Beacon.Beacon, { tool, agent }: Call, now: number): Beacon.Beacon =>
  beacon.driver === "classic" && beacon.attended && tool === "AskUserQuestion"
    ? become(beacon, "waiting-answer", now)
    : byAgent(beacon, agent, now)

/** A background subagent's tool can outlast the turn. Without a turn or a subagent, no tool is running. */
const settleTool = (beacon: Beacon.Beacon): Beacon.Beacon =>
  beacon.status === "working" || beacon.subagents.length > 0 ? beacon : { ...beacon, tool: null }

/** After the turn, notes whether anything still runs. */
const inBackground = (beacon: Beacon.Beacon, isBusy: boolean, now: number): Beacon.Beacon =>
  beacon.background === undefined ? beacon : { ...beacon, background: { until: isBusy ? null : now + NOTIFICATION_MS } }

const ended = (before: Beacon.Beacon, event: SessionEvent & { _tag: "TurnEnded" }, now: number): Beacon.Beacon => {
  const beacon = { ...inTurn(before), subagents: event.subagents ?? before.subagents }
  if (event.outcome === "failed") return become(beacon, "error", now)
  const goesOn = beacon.subagents.length > 0
  const isAsking = beacon.status === "waiting-answer" && event.outcome === "answered"
  const next = isAsking ? beacon : become(beacon, goesOn ? "working" : "idle", now)
  return goesOn ? { ...next, background: { until: null } } : next
}

/** The session comes to rest if its subagents have stopped and no turn has followed. */
export const settle = (beacon: Beacon.Beacon, now: number): Beacon.Beacon => {
  const until = beacon.background?.until ?? Infinity
  return now >= until && beacon.status === "working" ? settleTool(become(inTurn(beacon), "idle", until)) : beacon
}

/** Whether Claude Code, idle since that time, is probably only between a subagent's end and the next turn. */
export const isBetweenTurns = (beacon: Beacon.Beacon, idleSince: number, now: number): boolean =>
  beacon.status === "working" && beacon.background !== undefined && Math.abs(now - idleSince) < NOTIFICATION_MS

export const apply = (beacon: Beacon.Beacon, event: SessionEvent, now: number): Beacon.Beacon => {
  switch (event._tag) {
    case "Prompted":
      return work(beacon, now)
    case "ToolStarted":
      return { ...started(beacon, event.call, now), tool: event.call.tool, toolCount: beacon.toolCount + 1 }
    case "ToolEnded":
      return { ...byAgent(beacon, event.call.agent, now), tool: beacon.tool === event.call.tool ? null : beacon.tool }
    case "Waiting":
      return become(beacon, event.on === "answer" ? "waiting-answer" : "waiting-permission", now)
    case "Resumed": {
      const isWorking = event.isBusy || beacon.background !== undefined
      const next = Beacon.isWaiting(beacon) ? become(beacon, isWorking ? "working" : "idle", now) : beacon
      return inBackground(next, event.isBusy, now)
    }
    case "TurnEnded":
      return settleTool(ended(beacon, event, now))
    case "SubagentStarted":
      return inBackground({ ...beacon, subagents: [...new Set([...beacon.subagents, event.agent])] }, true, now)
    case "SubagentStopped": {
      const subagents = beacon.subagents.filter((agent) => agent !== event.agent)
      return settleTool(inBackground({ ...beacon, subagents }, subagents.length > 0, now))
    }
    case "Tick":
      return settle(beacon, now)
    // A new beacon is idle already, and a start that arrives late must not undo what came after it.
    case "Started":
    case "Queued":
    case "ToolRefused":
    case "Compacting":
    case "Ended":
      return beacon
  }
}

/** Whether the folder and the branch should be checked again after this event. */
export const mayHaveMoved = ({ _tag }: SessionEvent): boolean =>
  _tag === "Started" || _tag === "Prompted" || _tag === "TurnEnded" || _tag === "Tick"
