/** A session's todos, subagents and edited files, from what Claude Code stores. */
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Json from "../base/Json.ts"
import * as Path from "../base/Path.ts"
import * as ToolCall from "../claude/ToolCall.ts"
import * as Transcript from "../claude/Transcript.ts"
import type { Overview } from "../sessions/Conversation.ts"
import * as EditList from "../sessions/EditList.ts"
import * as Exchange from "../sessions/Exchange.ts"

export const MAX_TODOS = 100
export const MAX_SUBAGENTS = 50
const TEXT_LENGTH = 200

export type Todo = Overview["todos"][number]
export type Subagent = Overview["subagents"][number]

const STATUSES = ["pending", "in_progress", "completed"] as const

const line = (value: unknown, name: string): string =>
  Exchange.beginning(ToolCall.field(value, name) ?? "", TEXT_LENGTH).replace(/\s+/g, " ")

const todo = (value: unknown, name: string): ReadonlyArray<Todo> => {
  const status = STATUSES.find((one) => one === ToolCall.field(value, "status"))
  return status === undefined ? [] : [{ text: line(value, name), status }]
}

const parsed = (text: string): unknown => Result.getOrUndefined(Json.parse(text))

/** One file of the list that the Task tools keep. */
export const ofTaskFile = (text: string): ReadonlyArray<Todo> => todo(parsed(text), "subject")

/** From the file that Claude Code keeps beside a subagent's transcript. */
export const subagent = (text: string): Subagent & { readonly isFinished: boolean } => {
  const about = parsed(text)
  const isFinished = Json.at(about, ["finished"]) === true
  return { type: line(about, "agentType") || "subagent", description: line(about, "description"), isFinished }
}

/** What the end of a transcript shows. */
export interface Progress {
  /** From the last `TodoWrite` that worked. */
  readonly todos: ReadonlyArray<Todo> | undefined
  /** The latest first. */
  readonly files: ReadonlyArray<string>
  readonly hasAllFiles: boolean
}

export const none: Progress = { todos: undefined, files: [], hasAllFiles: false }

const todosIn = (row: string): ReadonlyArray<Todo> | undefined => {
  const todos = row.includes('"newTodos"') ? Json.at(parsed(row), ["toolUseResult", "newTodos"]) : undefined
  return Array.isArray(todos) ? todos.slice(0, MAX_TODOS).flatMap((one) => todo(one, "content")) : undefined
}

/** At each prompt, Claude Code lists all the files that its edit tools have changed so far. */
const trackedIn = (row: string): ReadonlyArray<string> | undefined => {
  if (!row.startsWith('{"type":"file-history-snapshot"')) return undefined
  const tracked = Json.at(parsed(row), ["snapshot", "trackedFileBackups"])
  return Object.entries(Predicate.isObject(tracked) ? tracked : {}).flatMap(([name, backup]) => {
    const folder = ToolCall.field(backup, "realParentDir")
    return [folder === undefined ? name : Path.join(folder, Path.name(name))].filter(Path.isAbsolute)
  })
}

export interface Edited {
  readonly path: string
  /** Null if the file is new, and nothing if the row does not say. */
  readonly before: string | null | undefined
  readonly at: number | undefined
}

/** The edit whose result this row holds. */
export const editIn = (row: string): Edited | undefined => {
  const result = row.includes('"structuredPatch"') ? Json.at(parsed(row), ["toolUseResult"]) : undefined
  const path = ToolCall.field(result, "filePath")
  if (path === undefined || !Path.isAbsolute(path)) return undefined
  const before = ToolCall.field(result, "type") === "create" ? null : ToolCall.field(result, "originalFile")
  return { path: Path.normalise(path), before, at: Transcript.firstTime(row) }
}

/** Takes the rows from the newest to the oldest. A list that a rewind took back does not count, but an edit stays. */
export const step = (progress: Progress, row: string, isLive: boolean): Progress => {
  const todos = progress.todos ?? (isLive ? todosIn(row) : undefined)
  const tracked = progress.hasAllFiles ? undefined : trackedIn(row)
  const more = tracked ?? editIn(row)?.path
  if (todos === progress.todos && more === undefined) return progress
  const files = [...new Set(progress.files.concat(more ?? []))].slice(0, EditList.MAX_FILES)
  return { todos, files, hasAllFiles: progress.hasAllFiles || tracked !== undefined }
}

/** The latest first. */
export const recorded = (list: EditList.EditList | undefined): ReadonlyArray<string> =>
  Object.entries(list?.editedAt ?? {})
    .toSorted(([, one], [, other]) => other - one)
    .map(([path]) => path)
