/** What `watchdeck ls` prints. */
import * as Line from "../base/Line.ts"
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import * as Request from "../sessions/Request.ts"
import * as SessionList from "../sessions/SessionList.ts"
import * as RequestDetail from "./RequestDetail.ts"

const SHORT_ID = 8
const ACTIVITY_LENGTH = 60

const WORDS: Readonly<Record<SessionList.Status, string>> = {
  "waiting-permission": "waiting",
  "waiting-answer": "waiting",
  error: "failed",
  working: "working",
  idle: "idle",
  unknown: "unknown",
  lost: "lost",
}

/** One line: the tool and what it is asked to do. */
export const request = (pending: Request.Request): string => {
  const detail = RequestDetail.of(pending)
  return `${RequestDetail.guardName(detail) ?? Text.plain(pending.tool)}: ${RequestDetail.summary(detail)}`
}

const activity = ({ driver, tool, pending: [oldest, ...others] }: SessionList.Row): string => {
  if (oldest === undefined) return driver === "unguarded" ? "(unguarded)" : Text.plain(tool ?? "")
  return Text.clip(request(oldest), ACTIVITY_LENGTH) + (others.length > 0 ? ` (+${others.length} more)` : "")
}

export const table = ({ rows }: SessionList.SessionList, now: number): string => {
  if (rows.length === 0) return "No sessions."
  const isShortEnough = new Set(rows.map(({ id }) => id.slice(0, SHORT_ID))).size === rows.length
  const nameOf = SessionList.namesAmong(rows)
  return Line.table([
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
export const short = ({ rows }: SessionList.SessionList): string =>
  [...new Set(SessionList.STATUSES.map((status) => WORDS[status]))]
    .flatMap((word) => {
      const count = rows.filter(({ status }) => WORDS[status] === word).length
      return count === 0 ? [] : [`${count} ${word}`]
    })
    .join(", ") || "no sessions"

export const skipped = (count: number): string =>
  `Skipped ${Text.count(count, "file")}: corrupt, oversized or from a newer watchdeck.`

/** These fields are public. */
export const json = ({ rows }: SessionList.SessionList): ReadonlyArray<object> => {
  const nameOf = SessionList.namesAmong(rows)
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
      summary: RequestDetail.summary(RequestDetail.of(pending)),
      input: pending.input,
      agent: pending.agent,
    })),
  }))
}
