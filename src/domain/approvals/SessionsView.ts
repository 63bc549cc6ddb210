/** What `watchdeck ls` prints. */
import * as Line from "../base/Line.ts"
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import * as Address from "../sessions/Address.ts"
import * as Request from "../sessions/Request.ts"
import * as SessionList from "../sessions/SessionList.ts"
import * as RequestDetail from "./RequestDetail.ts"

const SHORT_ID = 8
const ACTIVITY_LENGTH = 60
const TASK_LENGTH = 60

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

/** What keeps a session from working, if something does. */
export const obstacle = ({ status, failure, refusal }: SessionList.Row): string | undefined =>
  status === "error" && failure ? Text.plain(failure) : refusal && `${refusal.why}: ${Text.plain(refusal.call)}`

const activity = (row: SessionList.Row): string => {
  const [oldest, ...others] = row.pending
  if (oldest !== undefined)
    return Text.clip(request(oldest), ACTIVITY_LENGTH) + (others.length > 0 ? ` (+${others.length} more)` : "")
  if (row.driver === "unguarded") return "(unguarded)"
  return Text.clip(row.tool === null ? (obstacle(row) ?? "") : Text.plain(row.tool), ACTIVITY_LENGTH)
}

export const machine = ({ id, staleSince }: SessionList.Row, now: number): string =>
  Text.plain(Address.machine(id) ?? "-") + (staleSince === undefined ? "" : ` (stale ${Time.span(now - staleSince)})`)

/** Scripts read the columns by their position, so new ones go at the end. */
export const table = ({ rows }: SessionList.SessionList, now: number): string => {
  if (rows.length === 0) return "No sessions."
  const shortId = ({ id }: SessionList.Row): string => Address.id(id).slice(0, SHORT_ID)
  const isShortEnough = new Set(rows.map(shortId)).size === rows.length
  const hasMachines = rows.some(({ id }) => Address.machine(id) !== undefined)
  const hasTasks = rows.some(({ task }) => task !== undefined)
  const nameOf = SessionList.namesAmong(rows)
  const added = (machine: string, task: string) => [...(hasMachines ? [machine] : []), ...(hasTasks ? [task] : [])]
  return Line.table([
    ["ID", "PROJECT", "BRANCH", "STATUS", "FOR", "CONTEXT", "ACTIVITY", ...added("MACHINE", "TASK")],
    ...rows.map((row) => [
      isShortEnough ? shortId(row) : row.id,
      nameOf(row),
      Text.plain(row.branch ?? "-"),
      row.status,
      Time.span(now - row.since),
      row.context === null ? "-" : `${row.context.percent}%`,
      activity(row) || (hasMachines || hasTasks ? "-" : ""),
      ...added(machine(row, now), Text.clip(Text.plain(row.task ?? "-"), TASK_LENGTH)),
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
export const fields = (row: SessionList.Row, name: string): object => ({
  id: Address.id(row.id),
  name,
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
  task: row.task ?? null,
  lastReply: row.lastReply ?? null,
  unread: row.isUnread ?? false,
  failure: (row.status === "error" && row.failure) || null,
  refusal: row.refusal ?? null,
  handoffAt: row.handoffAt === undefined ? null : Time.toIso(row.handoffAt),
  machine: Address.machine(row.id) ?? null,
  stale: row.staleSince !== undefined,
})

export const json = ({ rows }: SessionList.SessionList): ReadonlyArray<object> => {
  const nameOf = SessionList.namesAmong(rows)
  return rows.map((row) => fields(row, nameOf(row)))
}
