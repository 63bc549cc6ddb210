/** What the `memory` commands print. */
import * as Line from "../base/Line.ts"
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import * as Shield from "../shield/Shield.ts"
import * as HeldBack from "./HeldBack.ts"
import * as RemoteAddress from "./RemoteAddress.ts"
import type { Change, Outcome, Status, Unresolved } from "./SyncReport.ts"

type Row = ReadonlyArray<string>

const section = (title: string, rows: ReadonlyArray<Row>): ReadonlyArray<string> =>
  rows.length === 0 ? [] : [`${title}\n${Line.table(rows.map((row) => ["", ...row.map(Text.plain)]))}`]

const unresolved = ({ held, conflicts, elsewhere }: Unresolved, home: string): ReadonlyArray<string> => [
  ...section(
    "Held back until you fix the cause:",
    held.map((one) => [Path.abbreviate(one.file, home), HeldBack.describe(one)]),
  ),
  ...section(
    "Conflicts. This machine's version was kept. Copy what you need from the other version, then delete that file:",
    conflicts.map(({ project, path, otherVersion }) => [`${project}/${path}`, Path.abbreviate(otherVersion, home)]),
  ),
  ...section(
    "Not on this machine. Run `watchdeck memory sync` in a clone to get its memory:",
    elsewhere.map((key) => [key]),
  ),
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
  if (found.remote === null) return notLinked(found.claudeFolder, home)
  return [
    ...section(`Memory of ${Path.abbreviate(found.claudeFolder, home)}:`, [
      ["repository", `${found.remote} (${found.branch})`],
      ["last sync", `${ago(found.syncedAt)}${found.isRunning ? "; one is running now" : ""}`],
      ...(found.failure === null ? [] : [["failed", `${ago(found.triedAt)}: ${found.failure}`]]),
    ]),
    ...section(
      "Projects:",
      found.projects.map(({ project, folder, files, unsynced }) => [
        project,
        folder === null ? "(folder not found)" : Path.abbreviate(folder, home),
        Text.count(files, "file"),
        unsynced.length === 0 ? "" : `${unsynced.length} not synced yet`,
      ]),
    ),
    ...unresolved(found, home),
  ].join("\n\n")
}
