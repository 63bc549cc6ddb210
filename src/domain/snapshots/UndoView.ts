/** What `watchdeck undo` prints. It names files and never shows their content. */
import * as Line from "../base/Line.ts"
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import * as Shield from "../shield/Shield.ts"
import type * as Snapshot from "./Snapshot.ts"
import type * as UndoPlan from "./UndoPlan.ts"

const SHOWN = 40

const safe = (text: string): string => Text.visible(Shield.mask(text, "en").replaceAll("\n", "\\n"))

export const reason = (text: string): string => Text.clip(Text.plain(Shield.mask(text, "en")), 160)

export const json = ({ id, at, session, reason, kind, workingCopy, lost }: Snapshot.Summary): object => ({
  id,
  time: Time.toIso(at),
  session,
  reason,
  kind,
  workingCopy,
  lost,
})

export const list = (all: ReadonlyArray<Snapshot.Summary>, now: number): string =>
  all.length === 0
    ? "There are no snapshots for this working copy."
    : Line.table([
        ["SNAPSHOT", "AGE", "SESSION", "LOST", "BEFORE"],
        ...all.map(({ id, at, session, lost, reason }) =>
          [id, Time.span(now - at), session?.slice(0, 8) ?? "-", String(lost ?? "?"), Text.clip(reason, 80)].map(
            Text.plain,
          ),
        ),
      ])

export interface Names {
  readonly cwd: string
  readonly home: string
}

const nameOf = (path: string, { cwd, home }: Names): string =>
  safe(path !== cwd && Path.isWithin(cwd, path) ? path.slice(cwd.length + 1) : Path.abbreviate(path, home))

const refName = (name: string): string =>
  safe(name.replace(/^refs\/heads\//, "branch ").replace(/^refs\/tags\//, "tag "))

const actionOf = ({ before, after }: Snapshot.FileChange): string => {
  if (before._tag === "Absent") return "remove"
  return after._tag === "Absent" ? "restore" : "replace"
}

/** Each change as an action and what it applies to. A restored folder stands for all that is in it. */
export const items = (
  { files, repositories }: UndoPlan.UndoPlan,
  names: Names,
): ReadonlyArray<readonly [string, string]> => {
  const restored = new Set(
    files.filter(({ before, after }) => before._tag === "Folder" && after._tag === "Absent").map(({ path }) => path),
  )
  const isFolded = ({ path }: Snapshot.FileChange): boolean => files.length > SHOWN && restored.has(Path.parent(path))
  return [
    ...repositories.flatMap(({ refs, stashes, index }) => [
      ...refs.map(({ name, before }) =>
        before === null
          ? (["remove", refName(name)] as const)
          : (["restore", `${refName(name)} at ${before.slice(0, 8)}`] as const),
      ),
      ...stashes.map(({ message }) => ["restore", `stash "${safe(message)}"`] as const),
      ...(index.length === 0 ? [] : [["restore", `the index, for ${Text.count(index.length, "file")}`] as const]),
    ]),
    ...files
      .filter((change) => !isFolded(change))
      .map(
        (change) =>
          [actionOf(change), nameOf(change.path, names) + (change.before._tag === "Folder" ? "/" : "")] as const,
      ),
  ]
}

const SKIPPED: Readonly<Record<UndoPlan.SkipReason, string>> = {
  changed: "has changed since",
  peer: "was being edited by another session or call",
  earlier: "had changed before the call began",
  branch: "belongs to a commit, and the branch has changed since",
  "no-copy": "has no copy: it was too large, unreadable or forgotten",
  blocked: "has something else in its way: move that first",
  "no-repository": "is no longer a git repository, so its commits and index stay in the snapshot",
}

const skippedLine = ({ what, reason, commit }: UndoPlan.Skipped, names: Names): string =>
  commit === undefined
    ? `${nameOf(what, names)} ${SKIPPED[reason]}`
    : `${refName(what)} ${SKIPPED[reason]}${commit === null ? "" : `; its old commit is ${commit.slice(0, 12)}`}`

const table = (rows: ReadonlyArray<readonly [string, string]>): ReadonlyArray<string> => [
  ...rows.slice(0, SHOWN).map(([action, what]) => `  ${action.padEnd(8)}${what}`),
  ...(rows.length > SHOWN ? [`  and ${rows.length - SHOWN} more, which --json lists`] : []),
]

export const plan = (summary: Snapshot.Summary, steps: UndoPlan.UndoPlan, names: Names, now: number): string => {
  const canForce = steps.skipped.some(
    ({ reason, commit }) => commit === undefined && /changed|peer|earlier|branch/.test(reason),
  )
  return [
    `Snapshot ${summary.id}, taken ${Time.span(now - summary.at)} ago before: ${Text.plain(summary.reason)}`,
    ...table(items(steps, names)),
    ...table(steps.skipped.map((skipped) => ["skip", skippedLine(skipped, names)])),
    ...(canForce ? [`To put a skipped file back anyway, name it: watchdeck undo ${summary.id} -- PATH`] : []),
  ].join("\n")
}

export const planJson = ({ files, repositories, skipped }: UndoPlan.UndoPlan): object => ({
  files: files.map((change) => ({ path: change.path, action: actionOf(change) })),
  refs: repositories.flatMap(({ refs }) => refs.map(({ name, before }) => ({ name, commit: before }))),
  stashes: repositories.flatMap(({ stashes }) => stashes.map(({ commit }) => commit)),
  index: repositories.flatMap(({ index }) => index.map(({ path }) => path)),
  skipped,
})

/** The last line of a preview that has something to put back. */
export const DRY_RUN = "Dry run: nothing was changed."

/** The snapshot that such a preview is about. */
export const previewed = (text: string): string | undefined =>
  text.endsWith(DRY_RUN) ? /^Snapshot (\w+)/.exec(text)?.[1] : undefined
