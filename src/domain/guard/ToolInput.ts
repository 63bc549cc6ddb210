/** The parts of a tool's input that the guard looks at. */
import * as Schema from "effect/Schema"
import type { Call } from "../session/Event.ts"
import * as Json from "../store/Json.ts"

const text = Schema.optional(Schema.String)

const Fields = Schema.Struct({
  command: text,
  file_path: text,
  notebook_path: text,
  path: text,
  content: text,
  old_string: text,
  new_string: text,
  new_source: text,
})

type Tooled = Pick<Call, "tool" | "input">

export const isShell = (tool: string): boolean => tool === "Bash" || tool === "Monitor" || tool === "PowerShell"

export const isEdit = (tool: string): boolean => tool === "Edit" || tool === "Write" || tool === "NotebookEdit"

/** What a receipt hashes and a question shows: the command, or the file's path. */
export const subject = ({ input }: Tooled): string => {
  const fields = Json.as(Fields, input)
  return fields?.command ?? fields?.file_path ?? fields?.notebook_path ?? fields?.path ?? JSON.stringify(input) ?? ""
}

export interface Edit {
  readonly path: string
  readonly written: string
  /** Nothing, if the whole file is replaced. */
  readonly replaced: string | undefined
}

export const edit = ({ tool, input }: Tooled): Edit | undefined => {
  const fields = isEdit(tool) ? Json.as(Fields, input) : undefined
  const path = fields?.file_path ?? fields?.notebook_path
  if (fields === undefined || path === undefined) return undefined
  const written = fields.content ?? fields.new_string ?? fields.new_source ?? ""
  return { path, written, replaced: tool === "Write" ? undefined : (fields.old_string ?? "") }
}
