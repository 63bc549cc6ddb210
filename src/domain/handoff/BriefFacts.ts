/** The part of a brief that needs no model. */
import * as Schema from "effect/Schema"
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import type { TranscriptSummary } from "./TranscriptSummary.ts"

export interface WorkingCopy {
  readonly branch: string | null
  /** Null before the first commit. */
  readonly head: string | null
  /** As `git status --short` lists them, or nothing if git did not say. */
  readonly uncommitted: ReadonlyArray<string> | undefined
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

/** A session that carries on by itself has no request but the one in the brief that it started from. */
const inheritedRequest = (brief: string): string | undefined =>
  new RegExp(`^### ${LAST_REQUEST}((?:\\n>.*)+)`, "m").exec(brief)?.[1]?.trim()

export const toMarkdown = (project: string, copy: WorkingCopy | undefined, known: TranscriptSummary): string => {
  const relative = (file: string): string => (Path.isWithin(project, file) ? file.slice(project.length + 1) : file)
  const todos = known.todos.filter(({ status }) => status === "pending" || status === "in_progress")
  const request = known.requests.at(-1)
  const { failure } = known
  const sections: ReadonlyArray<readonly [title: string, text: string | undefined]> = [
    [
      "Facts",
      copy === undefined
        ? "Not a git repository."
        : `Branch ${copy.branch === null ? "none (detached)" : inline(copy.branch)}, HEAD ${copy.head ?? "unknown"}`,
    ],
    [
      "Uncommitted files",
      copy && (copy.uncommitted ? list(copy.uncommitted.map(inline)) : "Unknown: git did not answer."),
    ],
    ["Files edited, latest first", list(known.edited.toReversed().map((file) => inline(relative(file))))],
    [
      "Open todos",
      list(todos.map(({ text, status }) => Text.plain(text) + (status === "pending" ? "" : " (in progress)"))),
    ],
    [
      "Last failing command",
      failure
        ? quote(`$ ${failure.command}\n${failure.output}`) + (failure.hasPassedSince ? "\n\nIt has passed since." : "")
        : "None.",
    ],
    [LAST_REQUEST, request === undefined ? (inheritedRequest(known.summary) ?? "None.") : quote(request)],
  ]
  return sections
    .flatMap(([title, text], index) => (text === undefined ? [] : [`${index === 0 ? "##" : "###"} ${title}\n${text}`]))
    .join("\n\n")
}

/** What a brief is made from, masked. The CLI gathers it, and the engine receives it as JSON. */
export const Material = Schema.Struct({
  head: Schema.NullOr(Schema.String),
  /** Markdown. */
  facts: Schema.String,
  /** Empty if the session has no conversation yet. */
  excerpt: Schema.String,
})
export type Material = typeof Material.Type

/** The session that a brief is written for. */
export interface Subject {
  readonly session: string
  readonly project: string
  readonly cwd: string
  readonly transcript: string | undefined
  readonly terminal: string | null
}

/** As flags of the CLI's internal commands. With `=`, no value can be taken for a flag. */
export const toFlags = (subject: Subject): ReadonlyArray<string> =>
  Object.entries(subject).flatMap(([name, value]) => (value ? [`--${name}=${value}`] : []))

export const without = ({ cwd, transcript }: Subject, cause: string): Material => ({
  head: null,
  facts: `## Facts\nThey could not be gathered: ${cause}. The session ran in ${cwd}, and its transcript is ${transcript ?? "not kept"}`,
  excerpt: "",
})
