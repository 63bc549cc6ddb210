/** A brief is one Markdown file. Its first line is a comment that holds the header. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Stored from "../base/Stored.ts"
import * as Time from "../base/Time.ts"

export const LATEST = "latest"
export const MAX_BYTES = 1024 * 1024

export const KINDS = ["manual", "automatic", "snapshot"] as const
export type Kind = (typeof KINDS)[number]

export const Header = Schema.Struct({
  id: Schema.String.check(Schema.isPattern(/^[\w.-]{1,100}$/)),
  at: Schema.Finite,
  kind: Schema.Literals(KINDS),
  /** `writing`: the facts are saved and the model is still writing. `partial`: its text lacks one of the five parts. */
  content: Schema.Literals(["writing", "facts", "partial", "full"]),
  session: Schema.NullOr(Schema.String),
  terminal: Schema.NullOr(Schema.String),
  head: Schema.NullOr(Schema.String.check(Schema.isPattern(/^[0-9a-f]{7,64}$/))),
  /** The real path of the project, which may share its folder of briefs with others. 0.2.0 wrote neither field. */
  project: Schema.optional(Schema.String),
  /** The session's working directory, where `head` was read. */
  cwd: Schema.optional(Schema.String),
  /** The session's task, which the next session takes over. */
  task: Schema.optional(Schema.String),
})
export type Header = typeof Header.Type

export interface Brief extends Header {
  readonly body: string
}

/** A brief that was read from a file. */
export interface Filed extends Brief {
  readonly path: string
  readonly changedAt: number
  /** It has no header: another tool or a person wrote it. */
  readonly isForeign: boolean
}

/** The UTC time, without the colons that Windows refuses in a file name. */
export const idAt = (ms: number): string => `${Time.toIso(ms).slice(0, 19).replaceAll(":", "-")}Z`

export const encode = ({ id, at, kind, content, session, terminal, head, project, cwd, task, body }: Brief): string => {
  const header = Stored.encode({ id, at, kind, content, session, terminal, head, project, cwd, task }).trim()
  return `<!-- watchdeck ${header.replaceAll(">", "\\u003e")} -->\n${body}\n`
}

/** Returns undefined for an empty file, and for one that a newer watchdeck wrote. */
export const decode = (name: string, path: string, changedAt: number, file: string): Filed | undefined => {
  const text = file.replace(/\r\n?/g, "\n").trim()
  const [line = "", json = ""] = /^<!-- watchdeck (.*) -->/.exec(text) ?? []
  const header = Stored.decode(Header, json)
  const found = { path, changedAt, body: text.slice(line.length).trim() }
  if (found.body === "") return undefined
  if (Result.isSuccess(header))
    return { ...header.success, ...found, at: Math.min(header.success.at, changedAt), isForeign: false }
  if (header.failure === "newer") return undefined
  const unknown = { kind: "manual", content: "full", session: null, terminal: null, head: null } as const
  return { ...unknown, ...found, id: name, at: changedAt, isForeign: true }
}

/** Sorts newest first and drops duplicates. If a brief and its copy in latest.md differ, the later edit wins. */
export const distinct = (files: ReadonlyArray<Filed>): ReadonlyArray<Filed> => {
  const byId = new Map<string, Filed>()
  for (const file of files.toSorted((a, b) => a.changedAt - b.changedAt)) {
    const earlier = byId.get(file.id)
    if (earlier?.body !== file.body || earlier.path.endsWith(`/${LATEST}.md`)) byId.set(file.id, file)
  }
  return [...byId.values()].toSorted((a, b) => b.at - a.at || b.id.localeCompare(a.id))
}
