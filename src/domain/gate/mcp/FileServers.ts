/** Presents a call of a file server as the file tool or the command that would do the same. */
import * as Path from "../../base/Path.ts"
import type * as ToolCall from "../../claude/ToolCall.ts"
import * as Arguments from "./Arguments.ts"
import * as Equivalent from "./Equivalent.ts"
import * as Operation from "./Operation.ts"

const PATHS = `path paths filepath filepaths file files filename absolutepath relativepath pathinproject targetfile
  directory dir dirpath directorypath folder folderpath`
const FILES = "file text content block line string regex code media json directory dir folder path resource"
const OLD_TEXT = "oldtext oldstring oldstr search find"
const NEW_TEXT = "newtext newstring newstr replace replacement content contents text filetext data"

/** With one of these, the path is not on this machine. */
const ELSEWHERE = "owner repo repository repositoryid projectid bucket bucketname host hostname container containerid"

const pathsOf = ({ args }: Operation.Operation): ReadonlyArray<string> => [
  ...Arguments.texts(args, PATHS),
  ...Arguments.texts(args, "uri url").flatMap((uri) => /^file:\/\/[^/]*(\/.*)/i.exec(uri)?.[1] ?? []),
]

const editsOf = ({ args }: Operation.Operation, path: string): ReadonlyArray<ToolCall.Edit> => {
  const listed = Arguments.values(args, "edits").flat().map(Arguments.of)
  return (listed.length > 0 ? listed : [args]).map((edit) => ({
    _tag: "Edit",
    path,
    written: Arguments.text(edit, NEW_TEXT) ?? "",
    replaced: Arguments.text(edit, OLD_TEXT) ?? (Arguments.text(args, "mode") === "append" ? "" : undefined),
    replacesAll: Arguments.isOn(edit, "replaceall"),
  }))
}

/** A search that prints the matching lines, unlike one for file names. */
const searchOf = (operation: Operation.Operation, path: string): ReadonlyArray<ToolCall.Search> => {
  const { args } = operation
  const pattern = Arguments.text(args, "pattern regex query")
  const printsLines =
    Operation.says(operation, "grep ripgrep code content text") || Arguments.text(args, "searchtype") === "content"
  const glob = Arguments.text(args, "filepattern glob include")
  return printsLines && pattern !== undefined
    ? [{ _tag: "Search", pattern, path, glob, mode: "content", options: [] }]
    : []
}

export const equivalents = (operation: Operation.Operation, home: string): ReadonlyArray<Equivalent.Equivalent> => {
  const { args } = operation
  const paths = pathsOf(operation).map((path) => Path.expand(path, home))
  const isRemote = Arguments.has(args, ELSEWHERE)
  const asFileTool = (calls: ReadonlyArray<ToolCall.FileCall>): ReadonlyArray<Equivalent.Equivalent> =>
    calls.map((call) => ({ _tag: "File", call, isRemote }))

  if (Operation.says(operation, "search grep ripgrep"))
    return asFileTool(paths.flatMap((path) => searchOf(operation, path)))
  if (!Operation.isOn(operation, `${FILES} editor`) && !Operation.hasNoNoun(operation)) return []
  if (Operation.does(operation, "read get view cat head tail fetch show open print"))
    return asFileTool(paths.map((path) => ({ _tag: "Read", path })))
  if (isRemote || Operation.isDryRun(operation)) return []

  const isFolder = Operation.isOn(operation, "directory dir folder")
  if (Operation.does(operation, Operation.DELETES))
    return [Equivalent.command(["rm", (isFolder || Arguments.isOn(args, "recursive")) && "-r", "--", ...paths])]
  if (Operation.does(operation, "move rename copy")) {
    const ends = [
      Arguments.text(args, "source sourcepath src from oldpath path"),
      Arguments.text(args, "destination destinationpath dest dst to newpath target"),
    ].map((path) => path && Path.expand(path, home))
    return [Equivalent.command([Operation.does(operation, "copy") ? "cp" : "mv", "--", ...ends])]
  }
  const writes = Operation.does(operation, Operation.WRITES) && !Operation.does(operation, "upload") && !isFolder
  return writes ? asFileTool(paths.flatMap((path) => editsOf(operation, path))) : []
}
