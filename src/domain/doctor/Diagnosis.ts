/** What the doctor makes of the facts that it has gathered. */
import type { Roster, Row } from "../deck/Roster.ts"
import type { Filed } from "../handoff/Brief.ts"
import type { Mode } from "../handoff/Mode.ts"
import * as HostSettings from "../install/HostSettings.ts"
import type { Status } from "../memory/Report.ts"
import * as Say from "../messages/Doctor.ts"
import * as Json from "../store/Json.ts"
import * as Time from "../text/Time.ts"
import { green, type Observation, orElse, red, yellow } from "./Report.ts"

type Observations = ReadonlyArray<Observation>

export interface Driver {
  readonly isMod: boolean
  /** The doctor was called from a session that has watchdeck. */
  readonly isInSession: boolean
  readonly observed: Observation
}

const isGuarded = (row: Row): boolean => row.driver !== "unguarded"

/** The caller's own session is believed first, then any other, then what the host can do. */
export const driver = ({ rows }: Roster, caller: string | undefined, hasMods: boolean): Driver => {
  const own = rows.filter((row) => isGuarded(row) && row.id === caller)
  const witnesses = own.length > 0 ? own : rows.filter(isGuarded)
  const isMod = witnesses.length > 0 ? witnesses.some((row) => row.driver === "mod") : hasMods
  const observed = isMod ? green(witnesses.length > 0 ? Say.modActs : Say.modExpected) : yellow(Say.classicActs)
  return { isMod, isInSession: own.length > 0, observed }
}

export const sessions = ({ rows, skipped }: Roster, beaconFolder: string): Observations => {
  const stale = skipped + rows.filter((row) => row.status === "unknown" && isGuarded(row)).length
  return orElse(
    [
      ...rows.filter((row) => !isGuarded(row)).map(({ cwd }) => yellow(Say.unguarded(cwd))),
      ...(stale > 0 ? [yellow(Say.staleBeacons(stale, beaconFolder))] : []),
    ],
    Say.sessions(rows.length),
  )
}

/** One of Claude Code's settings files. It has no values if the host would ignore it. Lists have the strongest first. */
export interface SettingsFile {
  readonly path: string
  readonly values: Json.JsonObject | undefined
}

export const settings = (files: ReadonlyArray<SettingsFile>): Observations => {
  const deciding = files.find(({ values }) => values?.disableAllHooks !== undefined)
  return [
    ...files.flatMap(({ path, values }) => (values === undefined ? [red(Say.ignoredSettings(path))] : [])),
    ...(deciding?.values?.disableAllHooks === true ? [red(Say.hooksOff(deciding.path))] : []),
  ]
}

/** Why the host does not list the plugin as enabled. */
export const absence = (files: ReadonlyArray<SettingsFile>, isInstalled: boolean): Observation => {
  const naming = files.find(({ values }) => Json.at(values, HostSettings.ENABLED) !== undefined)
  if (naming === undefined) return red(Say.notEnabled)
  if (Json.at(naming.values, HostSettings.ENABLED) === false) return red(Say.switchedOff(naming.path))
  return red(isInstalled ? Say.rejectedSettings(naming.path) : Say.notEnabled)
}

/** `briefs` has the newest first. */
export const handoffs = (
  project: string,
  briefs: ReadonlyArray<Filed>,
  { lastFailure }: Mode,
  now: number,
): Observations => {
  const last = briefs.find(({ kind }) => kind !== "snapshot")
  return [
    ...(last ? [green(Say.lastBrief(project, Time.span(now - last.at)))] : []),
    ...(lastFailure ? [yellow(Say.handoffFailed(project, Time.span(now - lastFailure.at), lastFailure.reason))] : []),
  ]
}

export const memory = ({ remote, failure, syncedAt, projects, held, conflicts }: Status, now: number): Observations =>
  orElse(
    [
      ...(failure === null ? [] : [yellow(Say.syncFailed(failure))]),
      ...(held.length + conflicts.length > 0 ? [yellow(Say.syncNeedsYou(held.length, conflicts.length))] : []),
      ...projects.map(({ project, unsynced }) =>
        syncedAt !== null && unsynced.length === 0
          ? green(Say.synced(project, Time.since(syncedAt, now)))
          : yellow(Say.unsynced(project, unsynced.length)),
      ),
    ],
    remote === null ? Say.syncOff : Say.asIs(remote),
  )
