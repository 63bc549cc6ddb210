/** How a session's events change its beacon. */
import type { Call, SessionEvent } from "../claude/Protocol.ts"
import * as Beacon from "./Beacon.ts"

const become = (beacon: Beacon.Beacon, status: Beacon.Status, now: number): Beacon.Beacon =>
  beacon.status === status ? beacon : { ...beacon, status, since: now }

/** A subagent's call leaves the status alone, because a dialog may be open or the main thread idle. */
const byAgent = (beacon: Beacon.Beacon, agent: string | undefined, now: number): Beacon.Beacon =>
  agent === undefined ? become(beacon, "working", now) : beacon

/** A classic hook reports a call before its dialog opens, and a question always opens one. */
const started = (beacon: Beacon.Beacon, { tool, agent }: Call, now: number): Beacon.Beacon =>
  beacon.driver === "classic" && beacon.attended && tool === "AskUserQuestion"
    ? become(beacon, "waiting-answer", now)
    : byAgent(beacon, agent, now)

/** A background subagent's tool can outlast the turn. Without a turn or a subagent, no tool is running. */
const settleTool = (beacon: Beacon.Beacon): Beacon.Beacon =>
  beacon.status === "working" || beacon.subagents.length > 0 ? beacon : { ...beacon, tool: null }

export const apply = (beacon: Beacon.Beacon, event: SessionEvent, now: number): Beacon.Beacon => {
  switch (event._tag) {
    case "Prompted":
      return become(beacon, "working", now)
    case "ToolStarted":
      return { ...started(beacon, event.call, now), tool: event.call.tool, toolCount: beacon.toolCount + 1 }
    case "ToolEnded":
      return { ...byAgent(beacon, event.call.agent, now), tool: beacon.tool === event.call.tool ? null : beacon.tool }
    case "Waiting":
      return become(beacon, event.on === "answer" ? "waiting-answer" : "waiting-permission", now)
    case "Resumed":
      return Beacon.isWaiting(beacon) ? become(beacon, event.isBusy ? "working" : "idle", now) : beacon
    case "TurnEnded": {
      const resting = beacon.status === "waiting-answer" && event.outcome === "answered" ? beacon.status : "idle"
      return settleTool(become(beacon, event.outcome === "failed" ? "error" : resting, now))
    }
    case "SubagentStarted":
      return { ...beacon, subagents: [...new Set([...beacon.subagents, event.agent])] }
    case "SubagentStopped":
      return settleTool({ ...beacon, subagents: beacon.subagents.filter((agent) => agent !== event.agent) })
    // A new beacon is idle already, and a start that arrives late must not undo what came after it.
    case "Started":
    case "ToolRefused":
    case "Compacting":
    case "Tick":
    case "Ended":
      return beacon
  }
}

/** Whether the folder and the branch should be checked again after this event. */
export const mayHaveMoved = ({ _tag }: SessionEvent): boolean =>
  _tag === "Started" || _tag === "Prompted" || _tag === "TurnEnded" || _tag === "Tick"
