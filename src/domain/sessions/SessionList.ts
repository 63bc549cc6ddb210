/** Builds the list of sessions from beacons, open requests and Claude Code's session files. */
import * as Arr from "effect/Array"
import * as Order from "effect/Order"
import * as Schema from "effect/Schema"
import * as Liveness from "../base/Liveness.ts"
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import { Instant } from "../base/Time.ts"
import { hostId } from "../claude/Identity.ts"
import * as SessionFile from "../claude/SessionFile.ts"
import * as Shield from "../shield/Shield.ts"
import * as Activity from "./Activity.ts"
import * as Address from "./Address.ts"
import * as Beacon from "./Beacon.ts"
import * as HostDialog from "./HostDialog.ts"
import * as Lost from "./Lost.ts"
import * as Presence from "./Presence.ts"
import * as ReadMarks from "./ReadMarks.ts"
import * as Request from "./Request.ts"
import * as SessionName from "./SessionName.ts"

/** A function, so that only a program that decodes rows pays for building the schema. */
export const rowSchema = () =>
  Schema.Struct({
    ...Beacon.Beacon.fields,
    /** `lost`: the session was killed, or its terminal or machine went away. It can be resumed. */
    status: Schema.Literals([...Beacon.Status.literals, "lost"]),
    /** A turn has ended, and the owner has not seen its reply. */
    isUnread: Schema.optionalKey(Schema.Boolean),
    /** Set on a row from another machine while that machine does not answer: when it last did. */
    staleSince: Schema.optionalKey(Instant),
    /** Set on a `claude --bg` session, which has no terminal: the id that `claude attach` takes. */
    job: Schema.optionalKey(Schema.String),
    /** `unguarded`: the session runs without watchdeck, and is known only from Claude Code's own file. */
    driver: Schema.Literals(["mod", "classic", "unguarded"]),
    name: Schema.NullOr(Schema.Struct({ text: Schema.String, isChosen: Schema.Boolean })),
    /** Oldest first. It can be empty while the session waits, if no hook has seen the dialog. */
    pending: Schema.Array(Request.Request),
  })

/** Its texts come from the session unchanged: pass them through `Text.plain` before drawing. */
export type Row = ReturnType<typeof rowSchema>["Type"]

export type Status = Row["status"]

/** The state of the connection to another machine. */
export interface Link {
  readonly machine: string
  readonly state: "connecting" | "connected" | "lost"
  /** Why it is not connected. */
  readonly problem: string | null
}

export interface SessionList {
  /** The sessions that need a person come first, and the longest wait is on top. */
  readonly rows: ReadonlyArray<Row>
  /** The number of stored files that are corrupt, oversized, misnamed or from a newer version. */
  readonly skipped: number
  /** What all sessions have cost since midnight, including those that have ended. */
  readonly costTodayUsd?: number
  readonly links?: ReadonlyArray<Link>
}

export interface Evidence extends Presence.Observation {
  readonly beacons: ReadonlyArray<Beacon.Beacon>
  readonly hosts: ReadonlyArray<SessionFile.SessionFile>
  readonly requests: ReadonlyArray<Request.Request>
  /** The records of lost sessions. */
  readonly lost?: ReadonlyArray<Beacon.Beacon>
}

/** Most urgent first. */
export const STATUSES: ReadonlyArray<Status> = [
  "waiting-permission",
  "waiting-answer",
  "error",
  "working",
  "idle",
  "unknown",
  "lost",
]

export const needsAttention = (row: Pick<Row, "status">): boolean => Beacon.isWaiting(row) || row.status === "error"

export const isLost = ({ status }: Pick<Row, "status">): boolean => status === "lost"

export const withoutLost = (list: SessionList): SessionList => ({
  ...list,
  rows: list.rows.filter((row) => !isLost(row)),
})

export const byUrgency: Order.Order<Row> = Order.combineAll<Row>([
  Order.mapInput(Order.Number, (row) => (Beacon.isWaiting(row) ? 0 : STATUSES.indexOf(row.status))),
  Order.mapInput(Order.Number, (row) => (isLost(row) ? -row.since : 0)),
  Order.mapInput(Order.Number, (row) => (needsAttention(row) ? row.since : row.startedAt)),
  Order.mapInput(Order.String, (row) => row.id),
])

type HostFile = SessionFile.SessionFile | undefined

const trueStatus = (
  stored: Beacon.Beacon,
  host: HostFile,
  now: number,
  oldest?: Request.Request,
): Pick<Row, "status" | "since"> => {
  if (oldest !== undefined) return { status: `waiting-${Request.waitsOn(oldest)}`, since: oldest.askedAt }
  const beacon = Activity.settle(stored, now)
  const own = { status: beacon.status, since: beacon.since }
  if (host === undefined) return own
  const reported = { status: SessionFile.status(host), since: SessionFile.since(host) }
  if (reported.status === "unknown" || reported.status === own.status) return own
  if (reported.status === "idle" && Activity.isBetweenTurns(beacon, reported.since, now)) return own
  // An older watchdeck is idle from the turn's end on, also while a subagent works.
  if (reported.status === "working" && own.status === "idle" && beacon.subagents.length > 0) return reported
  // Claude Code's file is right about dialogs, but has no status for a failed turn.
  if (Beacon.isWaiting(reported) || Beacon.isWaiting(own)) return reported
  return reported.since < own.since || (own.status === "error" && reported.status === "idle") ? own : reported
}

/** A background session may have inherited the variables of the terminal from which it was started. */
const inBackground = (host: HostFile): Partial<Pick<Row, "job" | "terminal">> =>
  host?.jobId && /^\w[\w-]*$/.test(host.jobId) ? { job: host.jobId, terminal: {} } : {}

const guarded = (beacon: Beacon.Beacon, host: HostFile, evidence: Evidence): Row => {
  const isWaiterDead = ({ waiter }: Request.Request): boolean =>
    waiter !== null && beacon.pidSpace === evidence.pidSpace && evidence.processes.get(waiter)?._tag === "Dead"
  const isOpen = (request: Request.Request): boolean =>
    request.session === beacon.id && !isWaiterDead(request) && !HostDialog.seemsOver(request, host)
  const pending = evidence.requests.filter(isOpen).toSorted(Request.byAge)
  const now = trueStatus(beacon, host, evidence.now, pending[0])
  const tool = pending[0]?.tool ?? (now.status === "idle" ? null : beacon.tool)
  return {
    ...beacon,
    ...now,
    ...inBackground(host),
    tool,
    name: SessionName.given(host?.name, host?.nameSource),
    pending,
  }
}

/** Claude Code's file names neither the working copy nor the branch. */
const unguarded = (session: SessionFile.SessionFile, pidSpace: string): Row => {
  const pane = /%\d+$/.exec(session.tmux ?? "")?.[0]
  return {
    ...Beacon.blank(session.startedAt),
    id: session.sessionId,
    driver: "unguarded",
    attended: session.entrypoint !== "sdk-cli",
    pid: session.pid,
    processStart: session.procStart ?? null,
    pidSpace,
    cwd: session.cwd,
    workingCopy: null,
    branch: null,
    transcript: null,
    terminal: pane === undefined ? {} : { TMUX_PANE: pane },
    status: SessionFile.status(session),
    since: SessionFile.since(session),
    updatedAt: SessionFile.since(session),
    name: SessionName.given(session.name, session.nameSource),
    pending: [],
    ...inBackground(session),
  }
}

/** Its process id and its terminal may be somebody else's by now. */
/** To a classic hook, a dialog that closes with its terminal looks declined, so a lost session shows no refusal. */
const lost = ({ engine: _engine, handoffAt: _handoffAt, refusal: _refusal, ...record }: Beacon.Beacon): Row => ({
  ...record,
  status: "lost",
  pid: null,
  processStart: null,
  terminal: {},
  tool: null,
  subagents: [],
  name: null,
  pending: [],
})

/** Claude Code's file stays when a session is killed and has no heartbeat, so the process is checked. */
const runs = (session: SessionFile.SessionFile, { processes }: Evidence): boolean => {
  // Only on Linux is Claude Code known to write the start time in our format.
  const start = /^\d+$/.test(session.procStart ?? "") ? (session.procStart ?? null) : null
  return Liveness.ofProcess(processes.get(session.pid) ?? Liveness.unknown, start)._tag !== "Dead"
}

const running = (evidence: Evidence): ReadonlyArray<Row> => {
  const hosts = evidence.hosts.filter((host) => runs(host, evidence))
  const hostOf = new Map(hosts.map((session) => [session.pid, session]))
  const beacons = evidence.beacons.flatMap((beacon) => Presence.assess(beacon, evidence) ?? [])
  const localPid = ({ pid, pidSpace }: Beacon.Beacon): number => (pidSpace === evidence.pidSpace ? (pid ?? 0) : 0)
  const known = new Set(beacons.flatMap((beacon) => [beacon.id, localPid(beacon)]))
  return [
    ...beacons.map((beacon) => guarded(beacon, hostOf.get(localPid(beacon)), evidence)),
    ...hosts
      .filter((session) => !known.has(session.pid) && !known.has(session.sessionId))
      .map((host) => unguarded(host, evidence.pidSpace)),
  ]
}

/** The process that was lost may still be shutting down. One in another pid space may only have been suspended. */
const runsAgain = (record: Beacon.Beacon, row: Row, { pidSpace }: Evidence): boolean =>
  row.pid !== record.pid ||
  (row.driver !== "unguarded" && !Lost.isSameProcess(row, record)) ||
  (row.pidSpace !== pidSpace && row.updatedAt > record.updatedAt)

export const rows = (evidence: Evidence): ReadonlyArray<Row> => {
  const live = running(evidence)
  if (!evidence.lost?.length) return live.toSorted(byUrgency)
  const byConversation = Arr.groupBy(live, ({ id }) => `/${hostId(id)}`)
  const records = evidence.lost.filter(
    (record) =>
      !Lost.hasExpired(record, evidence.now) &&
      !byConversation[`/${hostId(record.id)}`]?.some((row) => runsAgain(record, row, evidence)),
  )
  const lostIds = new Set(records.map(({ id }) => id))
  return [...live.filter(({ id }) => !lostIds.has(id)), ...records.map(lost)].toSorted(byUrgency)
}

export const withUnread = (row: Row, marks: ReadMarks.ReadMarks | undefined): Row =>
  ReadMarks.isUnread(row, marks) ? { ...row, isUnread: true } : row

export const project = ({ workingCopy, cwd }: Row): string => Text.plain(Path.name(workingCopy ?? cwd)) || "/"

/** Each machine's names are its own, so that a name means the same whichever machines have answered. */
const place = (row: Row, name: string): string => `${Address.machine(row.id) ?? ""}/${name}`

/** A session's name depends on whether other sessions in the list share its project. A lost one renames no running one. */
export const namesAmong = (rows: ReadonlyArray<Row>): ((row: Row) => string) => {
  const sharing = Arr.groupBy(rows, (row) => place(row, project(row)))
  return (row) => {
    const name = project(row)
    const all = sharing[place(row, name)] ?? []
    const isAlone = all.length === 1 || (!isLost(row) && !all.some((other) => other.id !== row.id && !isLost(other)))
    return Shield.mask(Text.plain(SessionName.of(row.id, row.name, name, isAlone)), "en")
  }
}

/** Puts the project before the name of a session in one of Claude Code's worktrees, unless the user chose that name. */
export const withProject = (row: Row, name: string): string => {
  const folder = row.workingCopy ?? row.cwd
  const repository = SessionName.projectFolder(folder)
  if (repository === folder || row.name?.isChosen) return name
  return `${Shield.mask(Text.plain(Path.name(repository)), "en")}/${name}`
}

/** Whether two states of a session count the same for `namesAmong`. */
export const isNamedAlike = (one: Row, other: Row): boolean =>
  (one.workingCopy ?? one.cwd) === (other.workingCopy ?? other.cwd) &&
  one.name?.text === other.name?.text &&
  one.name?.isChosen === other.name?.isChosen &&
  isLost(one) === isLost(other)

/** The sessions that match an id, a prefix of one, or a name. A full id matches only its own session. */
export const matching = ({ rows }: SessionList, typed: string): ReadonlyArray<Row> => {
  const exact = rows.filter(({ id }) => id === typed)
  const nameOf = namesAmong(rows)
  if (exact.length > 0 || typed === "") return exact
  const isCalled = (row: Row, name: string): boolean => name === typed || withProject(row, name) === typed
  const fitting = rows.filter((row) => row.id.startsWith(typed) || isCalled(row, nameOf(row)))
  // A second process in a session must not make the first one's id ambiguous.
  return fitting.filter(({ id }) => id === hostId(id) || !fitting.some((other) => other.id === hostId(id)))
}

/** Every open request, oldest first. */
export const queue = (list: SessionList): ReadonlyArray<Request.Request> =>
  list.rows.flatMap(({ pending }) => pending).toSorted(Request.byAge)

/** Only a rescan notices a killed session. Rescans get rarer as the number of processes grows. */
export const rescanMs = (processes: number): number => Math.min(30_000, Math.max(4000, 50 * processes))
