/** Every session with its true status and its open requests, put together from three kinds of file. */
import * as Arr from "effect/Array"
import * as Order from "effect/Order"
import * as Liveness from "../base/Liveness.ts"
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import { hostId } from "../claude/Identity.ts"
import * as SessionFile from "../claude/SessionFile.ts"
import * as Shield from "../shield/Shield.ts"
import * as Beacon from "./Beacon.ts"
import * as HostDialog from "./HostDialog.ts"
import * as Presence from "./Presence.ts"
import * as Request from "./Request.ts"
import * as SessionName from "./SessionName.ts"

/** Its texts are as the session gave them: pass them through `Text.plain` before drawing. */
export interface Row extends Omit<Beacon.Beacon, "driver"> {
  /** `unguarded`: the session runs without watchdeck, and only Claude Code's own file tells of it. */
  readonly driver: Beacon.Beacon["driver"] | "unguarded"
  readonly name: SessionName.Given | null
  /** Oldest first. Can be empty while the session waits, on a dialog that no hook has seen. */
  readonly pending: ReadonlyArray<Request.Request>
}

export interface SessionList {
  /** Those who need a person first, the longest wait on top. */
  readonly rows: ReadonlyArray<Row>
  /** Stored files that are corrupt, oversized, misnamed or newer. */
  readonly skipped: number
}

export interface Evidence extends Presence.Observation {
  readonly beacons: ReadonlyArray<Beacon.Beacon>
  readonly hosts: ReadonlyArray<SessionFile.SessionFile>
  readonly requests: ReadonlyArray<Request.Request>
}

/** Most urgent first. */
export const STATUSES: ReadonlyArray<Beacon.Status> = [
  "waiting-permission",
  "waiting-answer",
  "error",
  "working",
  "idle",
  "unknown",
]

export const needsAttention = (row: Pick<Row, "status">): boolean => Beacon.isWaiting(row) || row.status === "error"

const byUrgency: Order.Order<Row> = Order.combineAll<Row>([
  Order.mapInput(Order.Number, (row) => (Beacon.isWaiting(row) ? 0 : STATUSES.indexOf(row.status))),
  Order.mapInput(Order.Number, (row) => (needsAttention(row) ? row.since : row.startedAt)),
  Order.mapInput(Order.String, (row) => row.id),
])

const trueStatus = (
  beacon: Beacon.Beacon,
  host: SessionFile.SessionFile | undefined,
  oldest: Request.Request | undefined,
): Pick<Row, "status" | "since"> => {
  if (oldest !== undefined)
    return {
      status: Request.kind(oldest) === "question" ? "waiting-answer" : "waiting-permission",
      since: oldest.askedAt,
    }
  const own = { status: beacon.status, since: beacon.since }
  if (host === undefined) return own
  const told = { status: SessionFile.status(host), since: SessionFile.since(host) }
  if (told.status === "unknown" || told.status === own.status) return own
  // The host knows its dialogs best, but has no word for a failed turn.
  if (Beacon.isWaiting(told) || Beacon.isWaiting(own)) return told
  return told.since < own.since || (own.status === "error" && told.status === "idle") ? own : told
}

const nameOf = (host: SessionFile.SessionFile | undefined): Row["name"] =>
  SessionName.given(host?.name, host?.nameSource)

const guarded = (beacon: Beacon.Beacon, host: SessionFile.SessionFile | undefined, evidence: Evidence): Row => {
  const isWaiterDead = ({ waiter }: Request.Request): boolean =>
    waiter !== null && beacon.pidSpace === evidence.pidSpace && evidence.processes.get(waiter)?._tag === "Dead"
  const pending = evidence.requests
    .filter(
      (request) => request.session === beacon.id && !isWaiterDead(request) && !HostDialog.seemsOver(request, host),
    )
    .toSorted(Request.byAge)
  const now = trueStatus(beacon, host, pending[0])
  const tool = pending[0]?.tool ?? (now.status === "idle" ? null : beacon.tool)
  return { ...beacon, ...now, tool, name: nameOf(host), pending }
}

/** The host's file names neither working copy nor branch. */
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
    name: nameOf(session),
    pending: [],
  }
}

/** The host's file outlives a killed session, and is no heartbeat. */
const runs = (session: SessionFile.SessionFile, { processes }: Evidence): boolean => {
  // Only on Linux is the host's start time known to be spelled as ours.
  const start = /^\d+$/.test(session.procStart ?? "") ? (session.procStart ?? null) : null
  return Liveness.ofProcess(processes.get(session.pid) ?? Liveness.unknown, start)._tag !== "Dead"
}

export const rows = (evidence: Evidence): ReadonlyArray<Row> => {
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
  ].toSorted(byUrgency)
}

export const project = ({ workingCopy, cwd }: Row): string => Text.plain(Path.name(workingCopy ?? cwd)) || "/"

/** Gives the name of a session among the others in its list. */
export const namesAmong = (rows: ReadonlyArray<Row>): ((row: Row) => string) => {
  const sharing = Arr.groupBy(rows, (row) => `/${project(row)}`)
  return (row) => {
    const isAlone = sharing[`/${project(row)}`]?.length === 1
    return Shield.mask(Text.plain(SessionName.of(row.id, row.name, project(row), isAlone)), "en")
  }
}

/** The sessions that an id, the start of one or a name could mean. A whole id means only its own. */
export const matching = ({ rows }: SessionList, typed: string): ReadonlyArray<Row> => {
  const exact = rows.filter(({ id }) => id === typed)
  const nameOf = namesAmong(rows)
  if (exact.length > 0 || typed === "") return exact
  const fitting = rows.filter((row) => row.id.startsWith(typed) || nameOf(row) === typed)
  // A second process in a session must not make the first one's id ambiguous.
  return fitting.filter(({ id }) => id === hostId(id) || !fitting.some((other) => other.id === hostId(id)))
}

/** Every open request, oldest first. */
export const queue = (roster: SessionList): ReadonlyArray<Request.Request> =>
  roster.rows.flatMap(({ pending }) => pending).toSorted(Request.byAge)

/** A killed session changes no file, so only a rescan notices it. The more processes one must probe, the rarer it is. */
export const rescanMs = (processes: number): number => Math.min(30_000, Math.max(4000, 50 * processes))
