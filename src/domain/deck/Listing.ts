/** What `watchdeck ls` prints. */
import type { Status } from "../beacon/Beacon.ts"
import * as Count from "../screen/Count.ts"
import * as Table from "../screen/Table.ts"
import * as Text from "../text/Text.ts"
import * as Time from "../text/Time.ts"
import * as Detail from "./Detail.ts"
import * as Name from "./Name.ts"
import * as Request from "./Request.ts"
import * as Roster from "./Roster.ts"

const SHORT_ID = 8
const ACTIVITY_LENGTH = 60

const WORDS: Readonly<Record<Status, string>> = {
  "waiting-permission": "waiting",
  "waiting-answer": "waiting",
  error: "failed",
  working: "working",
  idle: "idle",
  unknown: "unknown",
}

/** One line: the tool and what it is asked to do. */
export const request = (pending: Request.Request): string => {
  const detail = Detail.of(pending)
  return `${Detail.guardName(detail) ?? Text.plain(pending.tool)}: ${Detail.summary(detail)}`
}

const activity = ({ driver, tool, pending: [oldest, ...others] }: Roster.Row): string => {
  if (oldest === undefined) return driver === "unguarded" ? "(unguarded)" : Text.plain(tool ?? "")
  return Text.clip(request(oldest), ACTIVITY_LENGTH) + (others.length > 0 ? ` (+${others.length} more)` : "")
}

export const table = ({ rows }: Roster.Roster, now: number): string => {
  if (rows.length === 0) return "No sessions."
  const isShortEnough = new Set(rows.map(({ id }) => id.slice(0, SHORT_ID))).size === rows.length
  const nameOf = Name.among(rows)
  return Table.format([
    ["ID", "PROJECT", "BRANCH", "STATUS", "FOR", "CONTEXT", "ACTIVITY"],
    ...rows.map((row) => [
      isShortEnough ? row.id.slice(0, SHORT_ID) : row.id,
      nameOf(row),
      Text.plain(row.branch ?? "-"),
      row.status,
      Time.span(now - row.since),
      row.context === null ? "-" : `${row.context.percent}%`,
      activity(row),
    ]),
  ])
}

/** For tmux's status bar: counts only, so that no session's text can reach a tmux format. */
export const short = ({ rows }: Roster.Roster): string =>
  [...new Set(Roster.STATUSES.map((status) => WORDS[status]))]
    .flatMap((word) => {
      const count = rows.filter(({ status }) => WORDS[status] === word).length
      return count === 0 ? [] : [`${count} ${word}`]
    })
    .join(", ") || "no sessions"

export const skipped = (count: number): string =>
  `Skipped ${Count.of(count, "file")}: corrupt, oversized or from a newer watchdeck.`

/** These fields are public. */
export const json = ({ rows }: Roster.Roster): ReadonlyArray<object> => {
  const nameOf = Name.among(rows)
  return rows.map((row) => ({
    id: row.id,
    name: nameOf(row),
    status: row.status,
    since: Time.toIso(row.since),
    guarded: row.driver !== "unguarded",
    cwd: row.cwd,
    branch: row.branch,
    pid: row.pid,
    model: row.model,
    contextPercent: row.context?.percent ?? null,
    costUsd: row.costUsd && Number(row.costUsd.toFixed(6)),
    tool: row.tool,
    toolCount: row.toolCount,
    subagents: row.subagents.length,
    pending: row.pending.map((pending) => ({
      id: pending.id,
      kind: pending.hold === null ? Request.kind(pending) : "guard",
      askedAt: Time.toIso(pending.askedAt),
      tool: pending.tool,
      summary: Detail.summary(Detail.of(pending)),
      input: pending.input,
      agent: pending.agent,
    })),
  }))
}
