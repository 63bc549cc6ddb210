/**
 * Compares the files that a session changed with what they held before it. That content comes from the session's first
 * snapshot or edit of the file, or else from git. Git only reads stored objects, so no diff or filter program runs.
 */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import { hostId } from "../../domain/claude/Identity.ts"
import * as Transcript from "../../domain/claude/Transcript.ts"
import * as FileChange from "../../domain/conversation/FileChange.ts"
import * as Progress from "../../domain/conversation/Progress.ts"
import * as SecretFile from "../../domain/gate/secret/SecretFile.ts"
import type { FileDiff } from "../../domain/sessions/Conversation.ts"
import * as EditList from "../../domain/sessions/EditList.ts"
import type { Row } from "../../domain/sessions/SessionList.ts"
import * as Snapshot from "../../domain/snapshots/Snapshot.ts"
import { Environment } from "../../services/Environment.ts"
import { type FileError, Files } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"
import * as RealPath from "../base/RealPath.ts"
import * as TranscriptRows from "../claude/TranscriptRows.ts"
import * as Store from "../snapshots/Store.ts"
import type * as Pages from "./Pages.ts"

/** First edits are looked for in this much of a transcript's beginning. */
const MOST_TRANSCRIPT_BYTES = 32 * 1024 * 1024
const MOST_SNAPSHOTS = 200

/** A file's content at some time in the session. */
interface Version {
  readonly at: number
  /** The file may have been changed between the session's start and that time. */
  readonly isDoubtful: boolean
  readonly content: Effect.Effect<FileChange.Content, FileError, Files | State>
}

const onDisk = Effect.fnUntraced(function* (path: string): Effect.fn.Return<FileChange.Content, FileError, Files> {
  const files = yield* Files
  const stat = yield* files.stat(path)
  if (stat === undefined) return FileChange.absent
  if (stat.isLink || stat.kind === "other") return { _tag: "Link" }
  if (stat.kind === "dir") return { _tag: "Folder" }
  if (stat.size > FileChange.MAX_BYTES) return { _tag: "TooLarge" }
  return FileChange.ofBytes(yield* files.readBytes(path, 0, stat.size))
})

const stored = (hash: string): Version["content"] =>
  Effect.flatMap(Store.objectPath(Path.name(hash)), onDisk).pipe(
    Effect.map((content) => (content._tag === "Absent" ? FileChange.unknown : content)),
  )

const inSnapshots = Effect.fnUntraced(function* (row: Row, paths: ReadonlySet<string>, start: number) {
  const versions = new Map<string, Version>()
  const oldestFirst = (yield* Store.list).filter(({ session }) => session === hostId(row.id)).toReversed()
  for (const { id, at } of oldestFirst.slice(0, MOST_SNAPSHOTS)) {
    const content = yield* Store.content(id).pipe(Log.orElseQuietly("A snapshot was not read.", Snapshot.noLosses))
    for (const [path, state] of Snapshot.saved(content))
      if (paths.has(path) && !versions.has(path) && state._tag === "File" && state.hash !== null)
        versions.set(path, { at, isDoubtful: state.changedAt >= start, content: stored(state.hash) })
  }
  return versions
})

const inTranscript = Effect.fnUntraced(function* (transcript: Pages.Transcript | undefined) {
  const edits = new Map<string, Progress.Edited>()
  let start: number | undefined
  if (transcript !== undefined)
    yield* TranscriptRows.forwards(
      { path: transcript.path, start: 0, end: Math.min(transcript.size, MOST_TRANSCRIPT_BYTES) },
      (rows) => {
        for (const row of rows) {
          start ??= Transcript.firstTime(row)
          const edit = Progress.editIn(row)
          if (edit !== undefined && !edits.has(edit.path)) edits.set(edit.path, edit)
        }
        return edits.size < EditList.MAX_FILES
      },
    )
  const versions = new Map<string, Version>()
  for (const { path, before, at = Infinity } of edits.values()) {
    const content = before === null ? FileChange.absent : before === undefined ? undefined : FileChange.ofText(before)
    const version = { at, isDoubtful: content === undefined, content: Effect.succeed(content ?? FileChange.unknown) }
    versions.set(yield* RealPath.of(path), version)
  }
  return { start, versions }
})

/** The commit that was checked out at that time. Nothing if there was none yet. */
const commitAt = Effect.fnUntraced(function* (root: string, time: number) {
  const git = yield* Git
  const date = `${Math.floor(time / Time.SECOND)} +0000`
  const logged = yield* git.run(root, ["rev-parse", "--verify", "--quiet", `HEAD@{${date}}`])
  // The reflog may be missing, or begin after that time.
  const { stdout } = yield* git.run(root, ["rev-list", "-1", `--before=${date}`, logged.stdout.trim() || "HEAD", "--"])
  return stdout.trim() || undefined
})

/** Gives a function that reads a file as it was committed at that time. */
const committedAt = (time: number) => {
  const commits = new Map<string, string | undefined>()
  // A partial clone would fetch a missing object, and so run the repository's transport.
  const options = { env: { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" }, encoding: "latin1" } as const
  return Effect.fnUntraced(
    function* (path: string) {
      const git = yield* Git
      const root = (yield* git.checkout(Path.parent(path)))?.root
      if (root === undefined) return FileChange.unknown
      if (!commits.has(root)) commits.set(root, yield* commitAt(root, time))
      const [commit, name] = [commits.get(root), path.slice(root.length + 1)]
      const listing =
        commit && (yield* git.read(root, ["--literal-pathspecs", "ls-tree", "-l", commit, "--", name], options))
      const [, kind, object = "", size] = /^\d+ (\w+) (\w+) +(\S+)/.exec(listing ?? "") ?? []
      if (kind === undefined) {
        const isIgnored = (yield* git.run(root, ["check-ignore", "--quiet", "--", `./${name}`])).exitCode === 0
        return isIgnored ? FileChange.unknown : FileChange.absent
      }
      if (kind !== "blob") return { _tag: "Folder" } as const
      if (Number(size) > FileChange.MAX_BYTES) return { _tag: "TooLarge" } as const
      const bytes = yield* git.read(root, ["cat-file", "blob", object], options)
      return FileChange.ofBytes(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)))
    },
    Log.orElse("A file's committed version could not be read.", FileChange.unknown),
  )
}

/** `changed` are real paths, the latest first. */
export const diff = Effect.fnUntraced(function* (
  row: Row,
  transcript: Pages.Transcript | undefined,
  changed: ReadonlyArray<string>,
): Effect.fn.Return<ReadonlyArray<FileDiff>, FileError, Environment | Files | Git | State> {
  const { home } = (yield* Environment).folders
  const edited = yield* inTranscript(transcript)
  // The list goes back further than the session, to before a `/clear` or a handoff.
  const list = yield* State.use((state) => state.load(EditList.document.path(row.id), EditList.EditList))
  const start = Math.min(edited.start ?? row.startedAt, ...Object.values(list?.editedAt ?? {}))
  const paths = new Set([...changed, ...edited.versions.keys()])
  const [saved, committed] = [yield* inSnapshots(row, paths, start), committedAt(start)]

  const before = Effect.fnUntraced(function* (path: string) {
    const [first] = [saved.get(path), edited.versions.get(path)]
      .filter((version) => version !== undefined)
      .toSorted((one, other) => one.at - other.at)
    const kept = first?.content ?? Effect.succeed(FileChange.unknown)
    const [best, second] = first?.isDoubtful ? [committed(path), kept] : [kept, committed(path)]
    const content = yield* best
    return content._tag === "Unknown" ? yield* second : content
  })

  const compare = (path: string) =>
    Effect.zipWith(before(path), onDisk(path), (old, now) => FileChange.of(path, old, now)).pipe(
      Effect.catch(({ reason }) => Effect.succeed(FileChange.withNote(path, `It could not be read: ${reason}.`))),
    )

  const diffs: Array<FileDiff> = []
  let rows = 0
  for (const [index, path] of [...paths].entries()) {
    const isFull = index >= FileChange.MAX_FILES || rows >= FileChange.MAX_ROWS
    const note = SecretFile.kindOf(path, home) ? FileChange.NOTES.Secret : isFull ? FileChange.NOTES.Full : undefined
    const found = note === undefined ? yield* compare(path) : FileChange.withNote(path, note)
    if (found !== undefined) diffs.push(found)
    rows += found?.rows.length ?? 0
  }
  return diffs
})
