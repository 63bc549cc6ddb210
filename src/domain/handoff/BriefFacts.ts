/** The part of a brief that needs no model. */
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import type { TranscriptSummary } from "./TranscriptSummary.ts"

export interface WorkingCopy {
  readonly root: string
  readonly branch: string | null
  /** Null before the first commit. */
  readonly head: string | null
  /** As `git status --short` lists them, or undefined if git did not answer. */
  readonly uncommitted: ReadonlyArray<string> | undefined
}

/** Where the session worked. */
export interface Places {
  readonly project: string
  readonly cwd: string
  /** The working copy around `cwd`. */
  readonly copy: WorkingCopy | undefined
  /** Other working copies in which the session started or edited files. */
  readonly otherCopies: ReadonlyArray<Pick<WorkingCopy, "root" | "branch">>
}

const MOST_LISTED = 40
const LAST_REQUEST = "The user's last request"

const inline = (text: string): string => `\`${Text.visible(text).replaceAll("\n", "\\n")}\``

/** Quoted, so that nothing in it reads as a heading or opens a fence. */
const quote = (text: string): string => Text.visible(text.replaceAll("\r\n", "\n")).replace(/^/gm, "> ")

const list = (items: ReadonlyArray<string>): string => {
  const more = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : []
  return [...items.slice(0, MOST_LISTED), ...more].map((item) => `- ${item}`).join("\n") || "None."
}

/** After an automatic handoff, the user's last request is found only in the restored brief. */
export const lastRequestIn = (brief: string): string | undefined =>
  new RegExp(`^### ${LAST_REQUEST}((?:\\n>.*)+)`, "m").exec(brief)?.[1]?.trim()

export const todosIn = (brief: string): string | undefined => /^### Open todos((?:\n- .*)+)/m.exec(brief)?.[1]

const branchName = (branch: string | null): string => (branch === null ? "none (detached)" : inline(branch))

const location = ({ project, cwd, copy }: Places): string =>
  [
    `Working directory ${inline(cwd)}${cwd === project ? "" : ` (the session started in ${inline(project)})`}`,
    copy ? `Branch ${branchName(copy.branch)}, HEAD ${copy.head ?? "unknown"}` : "Not a git repository.",
    `The files below are relative to ${inline(copy?.root ?? cwd)}.`,
  ].join("\n")

export const toMarkdown = (places: Places, known: TranscriptSummary): string => {
  const { copy, cwd, otherCopies } = places
  const base = Path.normalise(copy?.root ?? cwd)
  const relative = (file: string): string =>
    Path.isWithin(base, file) ? Path.normalise(file).slice(base.length).replace(/^\//, "") : file
  const others = otherCopies.map(({ root, branch }) => `${inline(root)}, branch ${branchName(branch)}`)
  const todos = known.todos.filter(({ status }) => status === "pending" || status === "in_progress")
  const request = known.requests.at(-1)
  const { failure } = known
  const uncommitted = copy?.uncommitted ? list(copy.uncommitted.map(inline)) : "Unknown: git did not answer."
  const passed = failure?.hasPassedSince ? "\n\nIt has passed since." : ""
  return [
    `## Facts\n${location(places)}`,
    ...(others.length > 0 ? [`### Other working copies\n${list(others)}`] : []),
    ...(copy ? [`### Uncommitted files\n${uncommitted}`] : []),
    `### Files edited, latest first\n${list(known.edited.toReversed().map((file) => inline(relative(file))))}`,
    `### Open todos\n${list(todos.map(({ text, status }) => Text.plain(text) + (status === "pending" ? "" : " (in progress)")))}`,
    `### Last failing command\n${failure ? quote(`$ ${failure.command}\n${failure.output}`) + passed : "None."}`,
    `### ${LAST_REQUEST}\n${request === undefined ? (lastRequestIn(known.summary) ?? "None.") : quote(request)}`,
  ].join("\n\n")
}
