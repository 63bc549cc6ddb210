/** A snapshot holds the state before a call or a turn. Once that has ended, it holds only what was lost. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as NoMatch from "../base/NoMatch.ts"
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import * as FileState from "./FileState.ts"
import * as RepositoryState from "./RepositoryState.ts"

/** Files and repositories at one moment. A tracked file that is not listed equals its repository's HEAD. */
export const Capture = Schema.TaggedStruct("Capture", {
  at: Schema.Finite,
  files: Schema.Record(Schema.String, FileState.FileState),
  repositories: Schema.Array(RepositoryState.RepositoryState),
})
export type Capture = typeof Capture.Type

const FileChange = Schema.Struct({
  path: Schema.String,
  before: FileState.FileState,
  after: FileState.FileState,
  /**
   * `call`: the call or turn changed it. `reset`: it changed with the branch, and goes back only with it.
   * `peer`: another session or call was editing it. `earlier`, `later`: it changed before or after the call.
   */
  cause: Schema.Literals(["call", "reset", "peer", "earlier", "later"]),
})
export type FileChange = typeof FileChange.Type

const RefChange = Schema.Struct({
  name: Schema.String,
  before: Schema.NullOr(Schema.String),
  after: Schema.NullOr(Schema.String),
})
export type RefChange = typeof RefChange.Type

const IndexChange = Schema.Struct({
  path: Schema.String,
  before: RepositoryState.IndexLines,
  after: RepositoryState.IndexLines,
})
export type IndexChange = typeof IndexChange.Type

const RepositoryChange = Schema.Struct({
  root: Schema.String,
  /** The branch that was checked out. */
  branch: Schema.String,
  pack: Schema.NullOr(Schema.String),
  refs: Schema.Array(RefChange),
  stashes: Schema.Array(RepositoryState.Stash),
  index: Schema.Array(IndexChange),
})
export type RepositoryChange = typeof RepositoryChange.Type

export const Losses = Schema.TaggedStruct("Losses", {
  files: Schema.Array(FileChange),
  repositories: Schema.Array(RepositoryChange),
})
export type Losses = typeof Losses.Type

export const Content = Schema.Union([Capture, Losses])
export type Content = typeof Content.Type

/** Stored apart from the content, so that a list reads little. */
export const Summary = Schema.Struct({
  id: Schema.String.check(Schema.isPattern(/^[0-9a-f]+$/)),
  at: Schema.Finite,
  session: Schema.NullOr(Schema.String),
  kind: Schema.Literals(["shell", "write", "turn", "undo"]),
  /** Masked, and on one line. */
  reason: Schema.String,
  workingCopy: Schema.String,
  /** Paths outside the working copy that it holds, so that it is found from there too. */
  elsewhere: Schema.Array(Schema.String),
  /** How many files, refs and stashes were lost. Null until the call or turn has ended. */
  lost: Schema.NullOr(Schema.Int),
})
export type Summary = typeof Summary.Type

export const FOLDER = "snapshots"

export const noLosses: Losses = { _tag: "Losses", files: [], repositories: [] }

export const countLost = ({ files, repositories }: Losses): number =>
  files.filter(({ cause }) => cause === "call" || cause === "reset").length +
  repositories.reduce(
    (sum, { refs, stashes, index }) => sum + refs.length + stashes.length + Math.sign(index.length),
    0,
  )

/** The second capture is the newer one. */
export const merge = (older: Capture, newer: Capture): Capture => ({
  ...older,
  files: { ...older.files, ...newer.files },
  repositories: [
    ...newer.repositories,
    ...older.repositories.filter(({ root }) => !newer.repositories.some((it) => it.root === root)),
  ],
})

export const bytes = (content: Content): number =>
  saved(content).reduce((sum, [, state]) => sum + (state._tag === "File" && state.hash !== null ? state.size : 0), 0)

/** Each saved path with its saved state. */
export const saved = (content: Content): ReadonlyArray<readonly [string, FileState.FileState]> =>
  content._tag === "Capture" ? Object.entries(content.files) : content.files.map(({ path, before }) => [path, before])

/** The names of the stored files and packs that it needs. */
export const needs = (content: Content): ReadonlyArray<string> => [
  ...saved(content).flatMap(([, state]) => FileState.hashOf(state)),
  ...content.repositories.flatMap(({ pack }) => pack ?? []),
]

/** Drops files. A pack goes too if it holds a staged version of one of them. */
export const without = (content: Content, isDropped: (path: string, state?: FileState.FileState) => boolean): Content =>
  content._tag === "Capture"
    ? {
        ...content,
        // A file that is not listed would count as unchanged since HEAD.
        files: Object.fromEntries(
          saved(content).map(([path, state]) => [
            path,
            state._tag === "File" && isDropped(path, state) ? { ...state, hash: null } : state,
          ]),
        ),
        repositories: content.repositories.map((it) =>
          Object.keys(it.staged).some((path) => isDropped(path)) ? { ...it, pack: null } : it,
        ),
      }
    : {
        ...content,
        files: content.files.filter(({ path, before }) => !isDropped(path, before)),
        repositories: content.repositories.map((it) =>
          it.index.some(({ path }) => isDropped(path))
            ? { ...it, pack: null, index: it.index.filter(({ path }) => !isDropped(path)) }
            : it,
        ),
      }

/** Where a command is run: in a working copy, or in a folder outside any, such as what is left of a project. */
export interface Place {
  readonly folder: string
  readonly isWorkingCopy: boolean
}

export const belongsTo =
  ({ folder, isWorkingCopy }: Place) =>
  ({ workingCopy, elsewhere }: Summary): boolean =>
    workingCopy === folder ||
    elsewhere.some((path) => Path.isWithin(folder, path) || Path.isWithin(path, folder)) ||
    (!isWorkingCopy && (Path.isWithin(workingCopy, folder) || Path.isWithin(folder, workingCopy)))

export const find = (all: ReadonlyArray<Summary>, typed: string): Result.Result<Summary, NoMatch.NoMatch> => {
  const fitting = all.filter(({ id }) => typed !== "" && id.startsWith(typed.toLowerCase()))
  const [first, second] = fitting
  if (first === undefined)
    return NoMatch.nothing(
      `There is no snapshot "${Text.plain(typed)}". \`watchdeck undo list\` shows them, and a path goes after --.`,
    )
  if (second === undefined) return Result.succeed(first)
  return NoMatch.ambiguous(
    `Several snapshots start with "${typed}":`,
    fitting.map(({ id }) => id),
  )
}

/** The files that a call changed or made, as far as its snapshot and the checkpoint after it show. */
export const written = (before: Capture, { files }: Losses, after: Capture | undefined): ReadonlyArray<string> => [
  ...files.filter(({ cause, before: old }) => cause === "call" && old._tag !== "Folder").map(({ path }) => path),
  ...Object.entries(before.repositories.length > 0 ? (after?.files ?? {}) : {})
    .filter(([path, state]) => !(path in before.files) && state._tag === "File" && state.changedAt >= before.at)
    .map(([path]) => path),
]
