/** What the `memory` commands print. */
import * as Arr from "effect/Array"
import * as Line from "../base/Line.ts"
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import * as Shield from "../shield/Shield.ts"
import * as Backup from "./Backup.ts"
import * as HeldBack from "./HeldBack.ts"
import * as MemoryWarning from "./MemoryWarning.ts"
import * as ProjectKey from "./ProjectKey.ts"
import * as RemoteAddress from "./RemoteAddress.ts"
import type { Change, Outcome, Status, Unresolved } from "./SyncReport.ts"

type Row = ReadonlyArray<string>

const section = (title: string, rows: ReadonlyArray<Row>): ReadonlyArray<string> =>
  rows.length === 0 ? [] : [`${title}\n${Line.table(rows.map((row) => ["", ...row.map(Text.plain)]))}`]

const warningSection = ({ warnings }: Unresolved, home: string): ReadonlyArray<string> =>
  section(
    "Warnings:",
    warnings.flatMap((warning) => MemoryWarning.describe(warning).en).map((line) => [Path.abbreviateAll(line, home)]),
  )

const deletionSection = ({ held }: Unresolved): ReadonlyArray<string> =>
  section(
    "Most files of a project were deleted. Choose whether to undo that or to delete them on the other side too:",
    Arr.dedupe(held.filter(({ reason }) => reason === "deletion").map(({ project }) => project)).flatMap((project) => [
      [`watchdeck memory deletion reject ${project}`, "brings the files back"],
      [`watchdeck memory deletion accept ${project}`, "deletes them, and keeps a backup"],
    ]),
  )

const unresolved = (left: Unresolved, home: string): ReadonlyArray<string> => [
  ...section(
    "Held back until you fix the cause:",
    left.held.map((one) => [Path.abbreviate(one.file, home), Path.abbreviateAll(HeldBack.describe(one), home)]),
  ),
  ...deletionSection(left),
  ...section(
    "Conflicts. This machine's version was kept. Copy what you need from the other version, then delete that file:",
    left.conflicts.map(({ project, path, otherVersion }) => [
      `${project}/${path}`,
      Path.abbreviate(otherVersion, home),
    ]),
  ),
  ...section(
    "Not on this machine. Run `watchdeck memory sync` in a clone to get its memory:",
    left.elsewhere.map((key) => [
      key,
      key === ProjectKey.SHARED ? "(set autoMemoryDirectory in your user settings)" : "",
    ]),
  ),
  ...warningSection(left, home),
]

const changeRow = ({ project, path, isRemoval }: Change): Row => [`${project}/${path}`, isRemoval ? "deleted" : ""]

export const outcome = (done: Outcome, home: string): string =>
  [
    ...section("Sent:", done.sent.map(changeRow)),
    ...section("Received:", done.received.map(changeRow)),
    ...(done.sent.length + done.received.length === 0 ? ["Nothing to send or receive."] : []),
    ...unresolved(done, home),
  ].join("\n\n")

/** Git's error message, without its hints and without credentials. */
export const gitFailure = (command: string, stderr: string): string => {
  const cause = Text.plain(stderr.replace(/^(hint:|Cloning into).*$/gm, "")).trim()
  return `git ${command}: ${Text.clip(Shield.mask(RemoteAddress.conceal(cause), "en"), 600)}`
}

export const notLinked = (claudeFolder: string, home: string): string =>
  `Memory sync is not set up for ${Path.abbreviate(claudeFolder, home)}. Make a private git repository and run \`watchdeck memory init URL\`.`

export const linked = (isAutomatic: boolean): string =>
  isAutomatic
    ? "This machine is linked. From now on, sessions sync by themselves when a turn ends."
    : "This machine is linked. memoryAutoSync is off, so run `watchdeck memory sync` to sync."

export const status = (found: Status, home: string, now: number): string => {
  const ago = (time: string | null): string => (time === null ? "never" : `${Time.since(time, now)} ago`)
  if (found.remote === null) return [notLinked(found.claudeFolder, home), ...warningSection(found, home)].join("\n\n")
  return [
    ...section(`Memory of ${Path.abbreviate(found.claudeFolder, home)}:`, [
      ["repository", `${found.remote} (${found.branch})`],
      ["last sync", `${ago(found.syncedAt)}${found.isRunning ? "; one is running now" : ""}`],
      ...(found.failure === null ? [] : [["failed", `${ago(found.triedAt)}: ${found.failure}`]]),
    ]),
    ...section(
      "Projects:",
      found.projects.map(({ project, folder, memoryFolder, files, unsynced }) => [
        project,
        Path.abbreviate(project === ProjectKey.SHARED ? memoryFolder : (folder ?? "(folder not found)"), home),
        Text.count(files, "file"),
        unsynced.length === 0 ? "" : `${unsynced.length} not synced yet`,
      ]),
    ),
    ...unresolved(found, home),
  ].join("\n\n")
}

export const backups = (all: ReadonlyArray<Backup.Backup>, _home: string, now: number): string =>
  section(
    "Backups, newest first. Restore one with `watchdeck memory restore FILE VERSION`:",
    all.map((backup) => [Backup.nameOf(backup), backup.version, `${Time.since(backup.savedAt, now)} ago`]),
  )[0] ?? "There are no backups."

export const restored = (
  done: { readonly memoryFolder: string; readonly restored: ReadonlyArray<Backup.Backup> },
  home: string,
): string =>
  section(
    "Restored. The next sync sends these files:",
    done.restored.map(({ path, version }) => [Path.abbreviate(`${done.memoryFolder}/${path}`, home), version]),
  )[0] ?? "Nothing was restored, because the files are already there."
