/** What Claude Code keeps about a session: its transcript, its task list and its subagents. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import { hostId } from "../../domain/claude/Identity.ts"
import * as ProjectSlug from "../../domain/claude/ProjectSlug.ts"
import * as SessionFile from "../../domain/claude/SessionFile.ts"
import * as Progress from "../../domain/conversation/Progress.ts"
import type { Row } from "../../domain/sessions/SessionList.ts"
import { Environment } from "../../services/Environment.ts"
import { type FileError, Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import type { Transcript } from "./Pages.ts"

const SMALL_FILE_BYTES = 256 * 1024

const claudeFolder = (row: Row): Effect.Effect<string, never, Environment> =>
  Environment.useSync(({ folders }) => Path.parent(SessionFile.folder(folders, row)))

const readSmall = (path: string): Effect.Effect<string, never, Files> =>
  Files.use((files) => files.read(path, SMALL_FILE_BYTES)).pipe(
    Log.orElseQuietly("A file of Claude Code could not be read.", ""),
    Effect.map((text) => text ?? ""),
  )

/** Nothing before the first prompt. A session that has changed its folder is filed under another project. */
export const transcript = Effect.fnUntraced(function* (
  row: Row,
): Effect.fn.Return<Transcript | undefined, FileError, Environment | Files> {
  const files = yield* Files
  const firstOf = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
    for (const path of paths) {
      const stat = yield* files.stat(path)
      if (stat?.kind === "file") return { path, size: stat.size }
    }
    return undefined
  })
  const projects = `${yield* claudeFolder(row)}/projects`
  const under = (name: string): string => `${projects}/${name}/${hostId(row.id)}.jsonl`
  const usual = yield* firstOf([row.transcript ?? under(ProjectSlug.of(row.cwd))])
  if (usual !== undefined) return usual
  const folders = (yield* files.list(projects)).filter(({ kind }) => kind === "dir")
  return yield* firstOf(folders.map(({ name }) => under(name)))
})

/** The list of the Task tools, in the order in which its entries were made. */
export const tasks = Effect.fnUntraced(function* (
  row: Row,
): Effect.fn.Return<ReadonlyArray<Progress.Todo>, FileError, Environment | Files> {
  const folder = `${yield* claudeFolder(row)}/tasks/${hostId(row.id)}`
  const numbers = (yield* Files.use((files) => files.list(folder)))
    .flatMap(({ name }) => /^(\d+)\.json$/.exec(name)?.[1] ?? [])
    .toSorted((one, other) => Number(one) - Number(other))
    .slice(-Progress.MAX_TODOS)
  const texts = yield* Effect.forEach(numbers, (number) => readSmall(`${folder}/${number}.json`))
  return texts.flatMap(Progress.ofTaskFile)
})

/** A beacon names its running subagents. Without one, they are those that Claude Code has not marked as finished. */
export const subagents = Effect.fnUntraced(function* (
  row: Row,
  transcriptPath: string,
): Effect.fn.Return<ReadonlyArray<Progress.Subagent>, FileError, Files> {
  if (row.status === "lost" || row.status === "idle") return []
  const folder = `${transcriptPath.replace(/\.jsonl$/, "")}/subagents`
  const names =
    row.driver === "unguarded"
      ? (yield* Files.use((files) => files.list(folder)))
          .filter(({ name, mtimeMs }) => name.endsWith(".meta.json") && mtimeMs >= row.startedAt)
          .toSorted((one, other) => one.mtimeMs - other.mtimeMs)
          .map(({ name }) => name)
      : row.subagents.map((id) => `agent-${Path.name(id)}.meta.json`)
  const texts = yield* Effect.forEach(names.slice(-Progress.MAX_SUBAGENTS), (name) => readSmall(`${folder}/${name}`))
  return texts
    .map(Progress.subagent)
    .filter(({ isFinished }) => row.driver !== "unguarded" || !isFinished)
    .map(({ type, description }) => ({ type, description }))
})
