/** The parts of a tool's input that the guard looks at. */
import type { Call } from "../session/Event.ts"
import * as Json from "../store/Json.ts"

/** Each field is read by itself, so that a wrong one does not hide the others. */
export const field = (input: unknown, name: string): string | undefined => {
  const value = Json.at(input, [name])
  return typeof value === "string" ? value : undefined
}

const firstOf = (input: unknown, ...names: ReadonlyArray<string>): string | undefined =>
  names.map((name) => field(input, name)).find((text) => text !== undefined)

type Tooled = Pick<Call, "tool" | "input">

export const isShell = (tool: string): boolean => tool === "Bash" || tool === "Monitor" || tool === "PowerShell"

export const isEdit = (tool: string): boolean => tool === "Edit" || tool === "Write" || tool === "NotebookEdit"

/** What a receipt hashes and a question shows: the command, or the file's path. */
export const subject = ({ input }: Tooled): string =>
  firstOf(input, "command", "file_path", "notebook_path", "path") ?? JSON.stringify(input) ?? ""

/** Whether two events carry the same call. They order its fields differently. */
export const isSame = (one: Tooled, other: Tooled): boolean =>
  one.tool === other.tool &&
  Object.keys(Object.assign({}, one.input, other.input)).every((name) =>
    Json.isSame(Json.at(one.input, [name]), Json.at(other.input, [name])),
  )

export interface Edit {
  readonly path: string
  readonly written: string
  /** Nothing, if the whole file is replaced. */
  readonly replaced: string | undefined
}

/** Only the tool's own fields count, so that another tool's cannot stand in for them. */
export const edit = ({ tool, input }: Tooled): Edit | undefined => {
  const path = isEdit(tool) ? field(input, tool === "NotebookEdit" ? "notebook_path" : "file_path") : undefined
  if (path === undefined) return undefined
  const written = field(input, tool === "Write" ? "content" : tool === "Edit" ? "new_string" : "new_source") ?? ""
  return { path, written, replaced: tool === "Write" ? undefined : (field(input, "old_string") ?? "") }
}
