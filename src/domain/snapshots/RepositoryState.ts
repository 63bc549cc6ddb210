/** The state of a git repository, and the reading of it from git's output. Paths are absolute. */
import * as Schema from "effect/Schema"
import * as FileName from "./FileName.ts"

/** A path's lines in the index, each `MODE OBJECT STAGE`: none if it is not there, several in a conflict. */
export const IndexLines = Schema.Array(Schema.String)
export type IndexLines = typeof IndexLines.Type

export const Stash = Schema.Struct({ commit: Schema.String, message: Schema.String })
export type Stash = typeof Stash.Type

export const RepositoryState = Schema.Struct({
  root: Schema.String,
  /** Null before the first commit. */
  head: Schema.NullOr(Schema.String),
  /** The full name of the ref, or `HEAD` if it is detached. */
  branch: Schema.String,
  /** What HEAD has for each tracked path that differs from it. */
  committed: Schema.Record(Schema.String, IndexLines),
  /** What the index has, where that differs from HEAD. */
  staged: Schema.Record(Schema.String, IndexLines),
  /** Commit by full name. Null in a checkpoint, which reads only the status. */
  refs: Schema.NullOr(Schema.Record(Schema.String, Schema.String)),
  stashes: Schema.Array(Stash),
  /** The name of the stored pack with the commits and staged files that were at risk. */
  pack: Schema.NullOr(Schema.String),
})
export type RepositoryState = typeof RepositoryState.Type

export interface Status {
  readonly state: RepositoryState
  readonly untracked: ReadonlyArray<string>
  /** A folder stands for all that is in it. */
  readonly ignored: ReadonlyArray<string>
}

const SUBMODULE = "160000"

const line = (mode = "", object = "", stage = 0): IndexLines =>
  /^0+$/.test(mode) ? [] : [`${mode} ${object} ${stage}`]

const absolute = (root: string, bytes: string): string => `${root}/${FileName.fromBytes(bytes).replace(/\/$/, "")}`

const records = (output: string): ReadonlyArray<string> => output.split("\0").slice(0, -1)

export const STATUS: ReadonlyArray<string> =
  "status --porcelain=v2 -z --branch --no-ahead-behind --no-renames --untracked-files=all --ignore-submodules".split(
    " ",
  )

export const parseStatus = (root: string, output: string): Status => {
  const header = (name: string): string => new RegExp(`# branch.${name} ([^\0]*)`).exec(output)?.[1] ?? ""
  const committed: Record<string, IndexLines> = {}
  const staged: Record<string, IndexLines> = {}
  const others: Record<string, Array<string>> = { "?": [], "!": [] }
  for (const record of records(output)) {
    const fields = record.split(" ")
    const pathFrom = (field: number): string => absolute(root, fields.slice(field).join(" "))
    const [kind = "", change = ""] = fields
    others[kind]?.push(pathFrom(1))
    if (fields.slice(3, 6).includes(SUBMODULE)) continue
    if (kind === "1") committed[pathFrom(8)] = line(fields[3], fields[6])
    if (kind === "1" && !change.startsWith(".")) staged[pathFrom(8)] = line(fields[4], fields[7])
    if (kind !== "u") continue
    committed[pathFrom(10)] = line(fields[4], fields[8])
    staged[pathFrom(10)] = [1, 2, 3].flatMap((stage) => line(fields[2 + stage], fields[6 + stage], stage))
  }
  const head = header("oid") === "(initial)" ? null : header("oid")
  const branch = header("head") === "(detached)" ? "HEAD" : `refs/heads/${FileName.fromBytes(header("head"))}`
  return {
    state: { root, head, branch, committed, staged, refs: null, stashes: [], pack: null },
    untracked: others["?"] ?? [],
    ignored: others["!"] ?? [],
  }
}

/** The paths in which two commits differ, with what each has. */
export type TreeChanges = ReadonlyMap<string, { readonly before: IndexLines; readonly after: IndexLines }>

/** Reads `git diff-tree -r -z`. */
export const parseTreeChanges = (root: string, output: string): TreeChanges =>
  new Map(
    Array.from(output.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g))
      .filter(([, oldMode, newMode]) => oldMode !== SUBMODULE && newMode !== SUBMODULE)
      .map(([, oldMode, newMode, oldObject, newObject, path = ""]) => [
        absolute(root, path),
        { before: line(oldMode, oldObject), after: line(newMode, newObject) },
      ]),
  )

/** Reads `git ls-files --stage -z`. */
export const parseIndex = (root: string, output: string): ReadonlyMap<string, IndexLines> => {
  const index = new Map<string, IndexLines>()
  for (const record of records(output)) {
    const tab = record.indexOf("\t")
    const path = absolute(root, record.slice(tab + 1))
    index.set(path, [...(index.get(path) ?? []), record.slice(0, tab)])
  }
  return index
}

/** The input of `git update-index -z --index-info` that gives each path these lines and no others. */
export const indexInfo = (
  root: string,
  entries: ReadonlyArray<readonly [path: string, IndexLines]>,
  idLength: number,
): string =>
  entries
    .flatMap(([path, lines]) =>
      [`0 ${"0".repeat(idLength)} 0`, ...lines].map(
        (it) => `${it}\t${FileName.toBytes(path.slice(root.length + 1))}\0`,
      ),
    )
    .join("")

export const objectOf = (indexLine: string): string => indexLine.split(" ")[1] ?? ""

export const isSameLines = (one: IndexLines, other: IndexLines): boolean => one.join() === other.join()

/** Splits lines of the form `ID TEXT`. */
export const parseNamed = (output: string): ReadonlyArray<readonly [id: string, text: string]> =>
  Array.from(output.matchAll(/^(\w+) (.*)$/gm), ([, id = "", text = ""]) => [id, text])
