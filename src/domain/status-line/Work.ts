/** What a session's tool calls add up to: lines changed, and its todo list. */
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import type { Call, SessionEvent } from "../claude/Protocol.ts"
import * as ToolCall from "../claude/ToolCall.ts"
import * as SessionDocument from "../sessions/SessionDocument.ts"

const Work = Schema.Struct({
  added: Schema.Number,
  removed: Schema.Number,
  /** Whether each todo is done, by its id. */
  todos: Schema.Record(Schema.String, Schema.Boolean),
  /** When a tool last may have changed the working copy. */
  touchedAt: Schema.Number,
})
export type Work = typeof Work.Type

export const document: SessionDocument.SessionDocument<Work> = SessionDocument.make("work", Work)

export const empty: Work = { added: 0, removed: 0, todos: {}, touchedAt: 0 }

type Ended = Extract<SessionEvent, { readonly _tag: "ToolEnded" }>

const TODO_TOOLS = ["TodoWrite", "TaskCreate", "TaskUpdate"]

export const isChangedBy = (call: Call): boolean =>
  ["Shell", "Edit"].includes(ToolCall.decode(call)._tag) || TODO_TOOLS.includes(call.tool)

// The schemas below are built when a call needs them: a hook is a new process each time.
const changedLines = (result: unknown): ReadonlyArray<string> => {
  const hunks = Schema.Array(Schema.Struct({ lines: Schema.Array(Schema.String) }))
  const created = Json.as(Schema.Struct({ type: Schema.Literal("create"), content: Schema.String }), result)
  return created === undefined
    ? (Json.as(Schema.Struct({ structuredPatch: hunks }), result)?.structuredPatch.flatMap(({ lines }) => lines) ?? [])
    : (created.content.match(/[^\n]*\n|[^\n]+/g) ?? []).map(() => "+")
}

const todosAfter = (todos: Work["todos"], { call, result }: Ended): Work["todos"] => {
  if (call.tool === "TodoWrite") {
    const Todos = Schema.Array(Schema.Struct({ status: Schema.String }))
    const list = Json.as(Todos, Json.at(call.input, ["todos"]))
    if (list === undefined || call.agent !== undefined) return todos
    return Object.fromEntries(list.map(({ status }, index) => [index, status === "completed"]))
  }
  if (call.tool === "TaskCreate") {
    const id = Json.as(Schema.Struct({ task: Schema.Struct({ id: Schema.String }) }), result)?.task.id
    // A new task after a finished list starts the next list.
    return id === undefined ? todos : { ...(Object.values(todos).includes(false) && todos), [id]: false }
  }
  const update = Json.as(Schema.Struct({ taskId: Schema.String, status: Schema.String }), call.input)
  if (update === undefined) return todos
  const { [update.taskId]: _, ...others } = todos
  return update.status === "deleted" ? others : { ...others, [update.taskId]: update.status === "completed" }
}

export const after = (work: Work, event: Ended, now: number): Work => {
  if (TODO_TOOLS.includes(event.call.tool))
    return event.isFailure ? work : { ...work, todos: todosAfter(work.todos, event) }
  const lines = event.isFailure || ToolCall.decode(event.call)._tag === "Shell" ? [] : changedLines(event.result)
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length
  return { ...work, added: work.added + count("+"), removed: work.removed + count("-"), touchedAt: now }
}
