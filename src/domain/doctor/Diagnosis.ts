/** Turns the facts that `doctor` has gathered into observations. */
import * as Json from "../base/Json.ts"
import * as Time from "../base/Time.ts"
import type { AutoMode } from "../handoff/AutoMode.ts"
import type { Filed } from "../handoff/Brief.ts"
import * as HostSettings from "../install/HostSettings.ts"
import * as InstallMessages from "../install/InstallMessages.ts"
import * as MemoryWarning from "../memory/MemoryWarning.ts"
import type { Status } from "../memory/SyncReport.ts"
import type { SessionList, Row } from "../sessions/SessionList.ts"
import * as DoctorMessages from "./DoctorMessages.ts"
import { green, type Observation, orElse, red, yellow } from "./DoctorReport.ts"

type Observations = ReadonlyArray<Observation>

export interface Driver {
  readonly isMod: boolean
  /** The doctor was called from a session that has watchdeck. */
  readonly isInSession: boolean
  readonly observed: Observation
}

const isGuarded = (row: Row): boolean => row.driver !== "unguarded"

/** Judges by the caller's own session, else by any other session, else by the host's version. */
export const driver = ({ rows }: SessionList, caller: string | undefined, hasMods: boolean): Driver => {
  const own = rows.filter((row) => isGuarded(row) && row.id === caller)
  const evidence = own.length > 0 ? own : rows.filter(isGuarded)
  const isMod = evidence.length > 0 ? evidence.some((row) => row.driver === "mod") : hasMods
  const ifMod = evidence.length > 0 ? DoctorMessages.modActs : DoctorMessages.modExpected
  return { isMod, isInSession: own.length > 0, observed: isMod ? green(ifMod) : yellow(DoctorMessages.classicActs) }
}

export const sessions = ({ rows, skipped }: SessionList, beaconFolder: string): Observations => {
  const stale = skipped + rows.filter((row) => row.status === "unknown" && isGuarded(row)).length
  return orElse(
    [
      ...rows.filter((row) => !isGuarded(row)).map(({ cwd }) => yellow(DoctorMessages.unguarded(cwd))),
      ...(stale > 0 ? [yellow(DoctorMessages.staleBeacons(stale, beaconFolder))] : []),
    ],
    DoctorMessages.sessions(rows.length),
  )
}

/** One of Claude Code's settings files. It has no values if the host would ignore it. Lists have the strongest first. */
export interface SettingsFile {
  readonly path: string
  readonly values: Json.JsonObject | undefined
}

export const hooksOff = (files: ReadonlyArray<SettingsFile>): Observations => {
  const deciding = files.find(({ values }) => values?.disableAllHooks !== undefined)
  return deciding?.values?.disableAllHooks === true ? [red(DoctorMessages.hooksOff(deciding.path))] : []
}

export const ignored = (files: ReadonlyArray<SettingsFile>): Observations =>
  files.flatMap(({ path, values }) => (values === undefined ? [red(InstallMessages.ignoredSettings(path))] : []))

/** Why the host does not list the plugin as enabled. `unnamed` is the reason to give if no file names the plugin. */
export const absence = (
  files: ReadonlyArray<SettingsFile>,
  isInstalled: boolean,
  unnamed: InstallMessages.Words,
): Observation => {
  const naming = files.find(({ values }) => Json.at(values, HostSettings.ENABLED) !== undefined)
  if (naming === undefined) return red(unnamed)
  if (Json.at(naming.values, HostSettings.ENABLED) === false) return red(DoctorMessages.switchedOff(naming.path))
  return red(isInstalled ? DoctorMessages.rejectedSettings(naming.path) : unnamed)
}

/** `briefs` has the newest first. */
export const handoffs = (
  project: string,
  briefs: ReadonlyArray<Filed>,
  { lastFailure }: AutoMode,
  now: number,
): Observations => {
  const last = briefs.find(({ kind }) => kind !== "snapshot")
  return [
    ...(last ? [green(DoctorMessages.lastBrief(project, Time.span(now - last.at)))] : []),
    ...(lastFailure
      ? [yellow(DoctorMessages.handoffFailed(project, Time.span(now - lastFailure.at), lastFailure.reason))]
      : []),
  ]
}

export const memory = ({ remote, failure, syncedAt, projects, held, conflicts }: Status, now: number): Observations =>
  orElse(
    [
      ...(failure === null ? [] : [yellow(DoctorMessages.syncFailed(failure))]),
      ...(held.length + conflicts.length > 0
        ? [yellow(DoctorMessages.syncNeedsYou(held.length, conflicts.length))]
        : []),
      ...projects.map(({ project, unsynced }) =>
        syncedAt !== null && unsynced.length === 0
          ? green(DoctorMessages.synced(project, Time.since(syncedAt, now)))
          : yellow(DoctorMessages.unsynced(project, unsynced.length)),
      ),
    ],
    remote === null ? DoctorMessages.syncOff : DoctorMessages.asIs(remote),
  )

export const memoryWarnings = ({ warnings }: Status): Observations =>
  warnings.map((warning) => {
    const { en, de } = MemoryWarning.describe(warning)
    return warning.kind === "shared" ? green({ en: [en[0]], de: [de[0]] }) : yellow({ en, de })
  })
