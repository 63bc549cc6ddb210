/** The other sessions, as the status line counts them and the band names them. */
import * as Json from "../base/Json.ts"
import * as Path from "../base/Path.ts"
import * as Beacon from "../sessions/Beacon.ts"
import * as SessionName from "../sessions/SessionName.ts"

/** `declared` are those that Session Orchestrator knows of. They may have a beacon too. */
export const count = (own: string, others: ReadonlyArray<Beacon.Beacon>, declared: ReadonlyArray<string>): number =>
  new Set([own, ...others.map(({ id }) => id), ...declared]).size - 1

/** The longest wait first. */
export const waiting = (others: ReadonlyArray<Beacon.Beacon>): ReadonlyArray<Beacon.Beacon> =>
  others.filter(Beacon.isWaiting).toSorted((a, b) => a.since - b.since)

const project = ({ workingCopy, cwd }: Beacon.Beacon): string => Path.name(workingCopy ?? cwd) || "/"

/** `host` is Claude Code's own file on the session, and `all` includes the session. */
export const name = (beacon: Beacon.Beacon, host: unknown, all: ReadonlyArray<Beacon.Beacon>): string => {
  const given = SessionName.given(Json.at(host, ["name"]), Json.at(host, ["nameSource"]))
  const isAlone = all.filter((one) => project(one) === project(beacon)).length === 1
  return SessionName.of(beacon.id, given, project(beacon), isAlone)
}
