/** A tool's input, decoded by what the tool does. Every subject reads a call through `decode`. */
import * as Predicate from "effect/Predicate"
import * as Json from "../base/Json.ts"

/** A call as the host reports it. */
export interface Raw {
  readonly tool: string
  readonly input?: unknown
}

export interface Edit {
  readonly _tag: "Edit"
  readonly path: string
  readonly written: string
  /** The text that `written` takes the place of. Without it, the whole file is replaced. */
  readonly replaced: string | undefined
  readonly replacesAll: boolean
}

export interface Search {
  readonly _tag: "Search"
  readonly pattern: string
  readonly path: string | undefined
  readonly glob: string | undefined
  readonly mode: string | undefined
  /** The tool's other inputs, as the options of the ripgrep that it runs. */
  readonly options: ReadonlyArray<string>
}

/** A call of an MCP tool, or of one of the host's own tools that reach a service. */
export interface External {
  readonly _tag: "External"
  readonly tool: string
  /** Empty for the host's own tools. */
  readonly server: string
  /** The tool's name without its server. */
  readonly name: string
  readonly input: unknown
}

export type FileCall = Extract<ToolCall, { readonly _tag: "Read" | "Search" | "Edit" }>

export type ToolCall =
  | { readonly _tag: "Shell"; readonly dialect: "bash" | "powershell"; readonly command: string }
  | { readonly _tag: "Read"; readonly path: string }
  | Edit
  | Search
  | External
  /** The tool runs commands or touches files, but its input lacks the field that says which. */
  | { readonly _tag: "Incomplete"; readonly missing: "command" | "path" }
  | { readonly _tag: "Other" }

/** Each field is read by itself, so that a wrong one does not hide the others. */
export const field = (input: unknown, name: string): string | undefined => {
  const value = Json.at(input, [name])
  return typeof value === "string" ? value : undefined
}

const OTHER: ToolCall = { _tag: "Other" }

const shell = (dialect: "bash" | "powershell", input: unknown): ToolCall => {
  const command = field(input, "command")
  return command === undefined ? { _tag: "Incomplete", missing: "command" } : { _tag: "Shell", dialect, command }
}

const onFile = (path: string | undefined, make: (path: string) => ToolCall): ToolCall =>
  path === undefined ? { _tag: "Incomplete", missing: "path" } : make(path)

const edit = (input: unknown, pathField: string, textField: string, replaced: string | undefined): ToolCall =>
  onFile(field(input, pathField), (path) => ({
    _tag: "Edit",
    path,
    written: field(input, textField) ?? "",
    replaced,
    replacesAll: Boolean(Json.at(input, ["replace_all"])),
  }))

const search = (input: unknown): Search => ({
  _tag: "Search",
  pattern: field(input, "pattern") ?? "",
  path: field(input, "path"),
  glob: field(input, "glob"),
  mode: field(input, "output_mode"),
  options: ["-A", "-B", "-C", "context", "type", "-i", "-o"].flatMap((name) => {
    const [option, value] = [name.replace(/^\w/, "--$&"), Json.at(input, [name])]
    if (!value) return []
    return typeof value === "string" || typeof value === "number" ? [option, `${value}`] : [option]
  }),
})

/** Only a tool's own fields count, so that another tool's cannot stand in for them. */
const DECODERS = new Map<string, (input: unknown) => ToolCall>([
  ["Bash", (input) => shell("bash", input)],
  ["PowerShell", (input) => shell("powershell", input)],
  // A monitor can also watch a socket, which starts nothing.
  [
    "Monitor",
    (input) =>
      Json.at(input, ["command"]) === undefined && Json.at(input, ["ws"]) !== undefined ? OTHER : shell("bash", input),
  ],
  ["Read", (input) => onFile(field(input, "file_path"), (path) => ({ _tag: "Read", path }))],
  ["Grep", search],
  ["Edit", (input) => edit(input, "file_path", "new_string", field(input, "old_string") ?? "")],
  ["Write", (input) => edit(input, "file_path", "content", undefined)],
  ["NotebookEdit", (input) => edit(input, "notebook_path", "new_source", field(input, "old_string") ?? "")],
])

const EXTERNAL_TOOLS = ["WebFetch", "WebSearch", "Artifact", "ReadMcpResourceTool"]

/** The host's own tools that the gate judges. It also judges every MCP tool. */
export const TOOLS: ReadonlyArray<string> = [...DECODERS.keys(), ...EXTERNAL_TOOLS]

const external = ({ tool, input }: Raw): External | undefined => {
  if (EXTERNAL_TOOLS.includes(tool)) return { _tag: "External", tool, server: "", name: tool, input }
  const [, server, name] = /^mcp__(.+?)__(.+)$/.exec(tool) ?? []
  return server === undefined || name === undefined ? undefined : { _tag: "External", tool, server, name, input }
}

export const decode = (raw: Raw): ToolCall => DECODERS.get(raw.tool)?.(raw.input) ?? external(raw) ?? OTHER

export const isExternal = (tool: string): boolean => !DECODERS.has(tool) && external({ tool }) !== undefined

export const isJudged = (tool: string): boolean => DECODERS.has(tool) || isExternal(tool)

/** The host's events order the fields differently, so they are sorted. */
const allArguments = (input: unknown): string => {
  const sorted = Predicate.isObject(input) && Object.entries(input).toSorted(([one], [other]) => (one < other ? -1 : 1))
  return JSON.stringify(sorted ? Object.fromEntries(sorted) : input) ?? ""
}

/** The stored hashes depend on this order. */
const commandOrPath = (input: unknown): string | undefined =>
  ["command", "file_path", "notebook_path", "path"].map((name) => field(input, name)).find((text) => text !== undefined)

/** What a receipt hashes: the command, the file's path, or all arguments of an external call. */
export const subject = ({ tool, input }: Raw): string =>
  isExternal(tool) ? allArguments(input) : (commandOrPath(input) ?? JSON.stringify(input) ?? "")

/** Whether two events carry the same call. They order its fields differently. */
export const isSame = (one: Raw, other: Raw): boolean =>
  one.tool === other.tool &&
  Object.keys(Object.assign({}, one.input, other.input)).every((name) =>
    Json.isSame(Json.at(one.input, [name]), Json.at(other.input, [name])),
  )

/** Whether a tool runs command lines, whatever its input. */
export const isShell = (tool: string): boolean => decode({ tool, input: { command: "" } })._tag === "Shell"
