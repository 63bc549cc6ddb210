/** Every session with its true status and its open requests, put together from three kinds of file. */
import * as Order from "effect/Order"
import * as Beacon from "../beacon/Beacon.ts"
import * as Presence from "../beacon/Presence.ts"
import * as Liveness from "../host/Liveness.ts"
import * as Path from "../host/Path.ts"
import * as Title from "../session/Title.ts"
import * as Text from "../text/Text.ts"
import * as Dialog from "./Dialog.ts"
import * as HostSession from "./HostSession.ts"
import * as Request from "./Request.ts"

/** Its texts are as the session gave them: pass them through `Text.plain` before drawing. */
export interface Row extends Omit<Beacon.Beacon, "driver"> {
  /** `unguarded`: the session runs without watchdeck, and only Claude Code's own file tells of it. */
  readonly driver: Beacon.Beacon["driver"] | "unguarded"
  readonly name: Title.Given | null
  /** Oldest first. Can be empty while the session waits, on a dialog that no hook has seen. */
  readonly pending: ReadonlyArray<Request.Request>
}

export interface Roster {
  /** Those who need a person first, the longest wait on top. */
  readonly rows: ReadonlyArray<Row>
  /** Stored files that are corrupt, oversized, misnamed or newer. */
  readonly skipped: number
}

export interface Evidence extends Presence.Observation {
  readonly beacons: ReadonlyArray<Beacon.Beacon>
  readonly hosts: ReadonlyArray<HostSession.HostSession>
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
  host: HostSession.HostSession | undefined,
  oldest: Request.Request | undefined,
): Pick<Row, "status" | "since"> => {
  if (oldest !== undefined)
    return {
      status: Request.kind(oldest) === "question" ? "waiting-answer" : "waiting-permission",
      since: oldest.askedAt,
    }
  const own = { status: beacon.status, since: beacon.since }
  if (host === undefined) return own
  const told = { status: HostSession.status(host), since: HostSession.since(host) }
  if (told.status === "unknown" || told.status === own.status) return own
  // The host knows its dialogs best, but has no word for a failed turn.
  if (Beacon.isWaiting(told) || Beacon.isWaiting(own)) return told
  return told.since < own.since || (own.status === "error" && told.status === "idle") ? own : told
}

const nameOf = (host: HostSession.HostSession | undefined): Row["name"] => Title.given(host?.name, host?.nameSource)

const guarded = (beacon: Beacon.Beacon, host: HostSession.HostSession | undefined, evidence: Evidence): Row => {
  const isWaiterDead = ({ waiter }: Request.Request): boolean =>
    waiter !== null && beacon.pidSpace === evidence.pidSpace && evidence.processes.get(waiter)?._tag === "Dead"
  const pending = evidence.requests
    .filter((request) => request.session === beacon.id && !isWaiterDead(request) && !Dialog.seemsOver(request, host))
    .toSorted(Request.byAge)
  const now = trueStatus(beacon, host, pending[0])
  const tool = pending[0]?.tool ?? (now.status === "idle" ? null : beacon.tool)
  return { ...beacon, ...now, tool, name: nameOf(host), pending }
}

/** The host's file names neither working copy nor branch. */
const unguarded = (session: HostSession.HostSession, pidSpace: string): Row => {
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
    status: HostSession.status(session),
    since: HostSession.since(session),
    updatedAt: HostSession.since(session),
    name: nameOf(session),
    pending: [],
  }
}

/** The host's file outlives a killed session, and is no heartbeat. */
const runs = (session: HostSession.HostSession, { processes }: Evidence): boolean => {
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

/** Every open request, oldest first. */
export const queue = (roster: Roster): ReadonlyArray<Request.Request> =>
  roster.rows.flatMap(({ pending }) => pending).toSorted(Request.byAge)

/** A killed session changes no file, so only a rescan notices it. The more processes one must probe, the rarer it is. */
export const rescanMs = (processes: number): number => Math.min(30_000, Math.max(4000, 50 * processes))
