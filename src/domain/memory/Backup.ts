/** A version of a memory file that a sync deleted or replaced. */
import * as Arr from "effect/Array"
import * as Result from "effect/Result"
import * as NoMatch from "../base/NoMatch.ts"
import * as Time from "../base/Time.ts"

export interface Backup {
  readonly project: string
  readonly path: string
  /** The start of its blob id. */
  readonly version: string
  readonly savedAt: string
  /** The file that holds it. */
  readonly file: string
}

export const nameOf = ({ project, path }: Backup): string => `${project}/${path}`

const KEPT_MS = 30 * Time.DAY
const KEPT_VERSIONS = 10

/** The backups that are old and not among their file's newest, so a deleted file is never lost. `all` is newest first. */
export const expired = (all: ReadonlyArray<Backup>, now: number): ReadonlyArray<Backup> =>
  Object.values(Arr.groupBy(all, nameOf))
    .flatMap((versions) => versions.slice(KEPT_VERSIONS))
    .filter(({ savedAt }) => savedAt < Time.toIso(now - KEPT_MS))

/** A target is a project, `project/path`, or a path alone. */
export const matches = (target: string, backup: Backup): boolean =>
  [backup.project, backup.path, nameOf(backup)].includes(target)

/** The backups that a target and a version name. All belong to one project, and keep their order. */
export const select = (
  all: ReadonlyArray<Backup>,
  target: string,
  version: string | undefined,
): Result.Result<Arr.NonEmptyReadonlyArray<Backup>, NoMatch.NoMatch> => {
  const found = all.filter((backup) => matches(target, backup) && (version ?? backup.version) === backup.version)
  const wanted = version === undefined ? target : `${target} with the version ${version}`
  if (!Arr.isArrayNonEmpty(found))
    return NoMatch.nothing(`There is no backup of ${wanted}. \`watchdeck memory backups\` lists the backups.`)
  if (found.some(({ project }) => project !== found[0].project))
    return NoMatch.ambiguous(`Several projects have a backup of ${wanted}. Name one:`, Arr.dedupe(found.map(nameOf)))
  return Result.succeed(found)
}
