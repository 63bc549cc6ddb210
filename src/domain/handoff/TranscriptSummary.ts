/** What is kept of a transcript. Every field has a bound, so a transcript of any length takes the same memory. */
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import * as ToolCall from "../claude/ToolCall.ts"
import type { Entry } from "../claude/Transcript.ts"

type EntryOf<Tag> = Extract<Entry, { _tag: Tag }>

export interface Todo {
  readonly id: string
  readonly text: string
  readonly status: string
}

/** A call whose result has not been read yet. It counts as an edit, failure or task only once the result is known. */
interface Open {
  readonly id: string
  readonly reply: string
  readonly file: string | undefined
  readonly command: string | undefined
  readonly task: string | undefined
}

export interface TranscriptSummary {
  /** The first request, and the latest ones. */
  readonly requests: ReadonlyArray<string>
  readonly summary: string
  /** The end of the conversation. */
  readonly recent: ReadonlyArray<string>
  readonly edited: ReadonlyArray<string>
  readonly todos: ReadonlyArray<Todo>
  readonly failure: { readonly command: string; readonly output: string; readonly hasPassedSince: boolean } | undefined
  readonly open: ReadonlyArray<Open>
  /** The number of requests that `/rewind` took back. */
  readonly takenBack: number
  /** Whether the entries being read follow such a request. */
  readonly isInRewoundTurn: boolean
}

export const empty: TranscriptSummary = {
  requests: [],
  summary: "",
  recent: [],
  edited: [],
  todos: [],
  failure: undefined,
  open: [],
  takenBack: 0,
  isInRewoundTurn: false,
}

const MOST = { requests: 20, recent: 200, edited: 200, todos: 100, open: 64 }

const Todos = Schema.Array(Schema.Struct({ content: Schema.String, status: Schema.String }))

/**
 * Cuts between words, because the shield would not recognise half of a secret.
 * The text is copied, because a slice keeps the whole row that it came from alive.
 */
const keep = (whole: string, length: number): string => {
  if (whole.length <= length) return whole
  const units = whole.slice(0, length).split("")
  const end = units.findLastIndex((unit) => !/[\w+/=.~\ud800-\udfff-]/.test(unit)) + 1
  return `${units.slice(0, end).join("")}[…]`
}

const note = (known: TranscriptSummary, line: string): TranscriptSummary => ({
  ...known,
  recent: [...known.recent.slice(1 - MOST.recent), line],
})

const short = (text: string | undefined): string | undefined => text && keep(text, 1000)

const todosAfter = (todos: ReadonlyArray<Todo>, { tool, input }: ToolCall.Raw): ReadonlyArray<Todo> => {
  const written = tool === "TodoWrite" ? Json.as(Todos, Json.at(input, ["todos"])) : undefined
  if (written !== undefined)
    return written.slice(0, MOST.todos).map(({ content, status }) => ({ id: "", text: keep(content, 1000), status }))
  if (tool !== "TaskUpdate") return todos
  const [id, text, status] = ["taskId", "subject", "status"].map((name) => short(ToolCall.field(input, name)))
  return todos.map((todo) => (todo.id === id ? { id, text: text ?? todo.text, status: status ?? todo.status } : todo))
}

const called = (known: TranscriptSummary, { id, tool, input, reply }: EntryOf<"Call">): TranscriptSummary => {
  // Older transcripts hold calls of MultiEdit, which Claude Code no longer offers.
  const call = ToolCall.decode({ tool: tool === "MultiEdit" ? "Edit" : tool, input })
  const open: Open = {
    id,
    reply,
    file: call._tag === "Edit" ? short(call.path) : undefined,
    command: call._tag === "Shell" ? short(call.command) : undefined,
    task: tool === "TaskCreate" ? short(ToolCall.field(input, "subject")) : undefined,
  }
  const todos = todosAfter(known.todos, { tool, input })
  const line = `[${tool}] ${open.file ?? open.command ?? keep(JSON.stringify(input ?? {}, null, 1), 400)}`
  return { ...note(known, line), todos, open: [...known.open.slice(1 - MOST.open), open] }
}

const answered = (known: TranscriptSummary, { id, text, isError }: EntryOf<"Result">): TranscriptSummary => {
  const { file, command, task } = known.open.find((call) => call.id === id) ?? {}
  const output = keep(text, isError ? 1200 : 400)
  const next = note(known, `[${isError ? "error" : "result"}] ${output}`)
  // A refused call is an error too, but its command never ran.
  if (isError)
    return command && /^(Exit code|Command timed out)/.test(text)
      ? { ...next, failure: { command, output, hasPassedSince: false } }
      : next
  if (file) return { ...next, edited: [...known.edited.filter((it) => it !== file).slice(1 - MOST.edited), file] }
  if (task) {
    const todo = { id: /#(\w+)/.exec(output)?.[1] ?? "", text: task, status: "pending" }
    return { ...next, todos: [...known.todos.slice(1 - MOST.todos), todo] }
  }
  return known.failure && command === known.failure.command
    ? { ...next, failure: { ...known.failure, hasPassedSince: true } }
    : next
}

/** For an entry of the live branch. */
export const add = (before: TranscriptSummary, entry: Entry): TranscriptSummary => {
  const known = before.isInRewoundTurn ? { ...before, isInRewoundTurn: false } : before
  switch (entry._tag) {
    case "Request": {
      const request = keep(entry.text, 4000)
      const requests = [...known.requests.slice(0, 1), ...known.requests.slice(1).slice(2 - MOST.requests), request]
      return { ...note(known, `[user] ${request}`), requests }
    }
    case "Reply":
      return note(known, `[assistant] ${keep(entry.text, 4000)}`)
    case "Summary":
      return { ...known, summary: keep(entry.text, 20_000) }
    case "Call":
      return called(known, entry)
    case "Result":
      return answered(known, entry)
  }
}

/** The chain of parents passes through only one of several parallel results. The others count too; all else is dropped. */
export const addOffBranch = (known: TranscriptSummary, entry: Entry): TranscriptSummary => {
  if (entry._tag === "Request") return { ...known, takenBack: known.takenBack + 1, isInRewoundTurn: true }
  const isParallel =
    (entry._tag === "Call" && entry.reply === known.open.at(-1)?.reply) ||
    (entry._tag === "Result" && known.open.some(({ id }) => id === entry.id))
  return isParallel && !known.isInRewoundTurn ? add(known, entry) : known
}

const RECENT_CHARS = 100_000

/** The session as text, for a model that cannot see the conversation. */
export const excerpt = ({ summary, requests, recent }: TranscriptSummary): string => {
  let room = RECENT_CHARS
  const firstLeftOut = recent.findLastIndex((line) => (room -= line.length) < 0)
  return [
    ...(summary === "" ? [] : ["# What came before", summary]),
    "# The user's first and latest requests",
    ...requests.map((request) => `- ${request}`),
    "# The end of the conversation",
    ...recent.slice(firstLeftOut + 1),
  ].join("\n")
}
