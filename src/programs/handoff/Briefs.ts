/** Stores a project's briefs, and the working files that belong to them. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import { hostId } from "../../domain/claude/Identity.ts"
import * as ProjectSlug from "../../domain/claude/ProjectSlug.ts"
import * as Transcript from "../../domain/claude/Transcript.ts"
import * as Brief from "../../domain/handoff/Brief.ts"
import { Environment } from "../../services/Environment.ts"
import { Files, replace } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"
import * as HandoffLog from "./HandoffLog.ts"

/** The folder of the working files, relative to the state folder. */
export const WORK = "handoff"
const KEPT_MS = 7 * Time.DAY
const TRANSCRIPT_START_BYTES = 256 * 1024

/** Projects whose paths differ only in punctuation or non-Latin letters have the same slug, and so share the folders. */
export interface BriefFolder {
  /** The project's real path. Undefined stands for all projects with this slug. */
  readonly project: string | undefined
  readonly path: string
  /** The folder of this project's working files, relative to the state folder. */
  readonly work: string
}

/** Holds a folder of briefs for each project. */
export const root: Effect.Effect<string, never, Environment> = Environment.useSync(
  ({ folders }) => `${folders.claude}/handoffs`,
)

export const at = (slug: string, project?: string): Effect.Effect<BriefFolder, never, Environment> =>
  Effect.map(root, (all) => ({ project, path: `${all}/${slug}`, work: `${WORK}/${slug}` }))

export const of = (project: string): Effect.Effect<BriefFolder, never, Environment | Files> =>
  Files.use((files) => files.realPath(project)).pipe(
    Log.orElse("A project's briefs could not be located.", undefined),
    Effect.flatMap((real) => at(ProjectSlug.of(real ?? project), real ?? project)),
  )

export const pathOf = ({ path }: BriefFolder, id: string): string => `${path}/${id}.md`

export const read = Effect.fnUntraced(function* (folder: BriefFolder, name: string) {
  const files = yield* Files
  const path = pathOf(folder, name)
  const stat = yield* files.stat(path)
  return stat && Brief.decode(name, path, stat.mtimeMs, (yield* files.read(path, Brief.MAX_BYTES)) ?? "")
})

/** 0.2.0 did not record a brief's project, but the transcript of its session says where that started. */
const projectInTranscript = Effect.fnUntraced(
  function* (slug: string, session: string) {
    const path = `${(yield* Environment).folders.claude}/projects/${slug}/${hostId(session)}.jsonl`
    const bytes = yield* Files.use((files) => files.readBytes(path, 0, TRANSCRIPT_START_BYTES))
    const folder = Transcript.startFolder(new TextDecoder().decode(bytes))
    return folder !== undefined && ProjectSlug.of(folder) === slug ? folder : undefined
  },
  Log.orElseQuietly("The project of an older brief is unknown.", undefined),
)

/** A brief whose project is unknown belongs to every project that shares the folder. */
const belongs = Effect.fnUntraced(function* (folder: BriefFolder, { project, session }: Brief.Filed) {
  if (folder.project === undefined) return true
  const owner = project ?? (session === null ? undefined : yield* projectInTranscript(Path.name(folder.path), session))
  return owner === undefined || Path.normalise(owner) === Path.normalise(folder.project)
})

/** The project's briefs, newest first, and an error for each file that could not be read. */
export const list = Effect.fnUntraced(function* (folder: BriefFolder, changedSince: number = -Infinity) {
  const entries = yield* Files.use((files) => files.list(folder.path))
  const results = yield* Effect.forEach(
    entries.filter(({ name, mtimeMs }) => name.endsWith(".md") && mtimeMs >= changedSince),
    ({ name }) => Effect.result(read(folder, name.slice(0, -3))),
  )
  const all = Brief.distinct(results.flatMap((result) => Result.getOrUndefined(result) ?? []))
  return {
    briefs: yield* Effect.filter(all, (brief) => belongs(folder, brief)),
    unreadable: results.flatMap((result) => (Result.isFailure(result) ? [result.failure] : [])),
  }
})

/** Returns an id that no other capture gets, not even one that began in the same second. */
export const reserve = Effect.fnUntraced(function* (folder: BriefFolder, at: number) {
  const [files, state] = [yield* Files, yield* State]
  for (let time = at; ; time += Time.SECOND) {
    const id = Brief.idAt(time)
    if ((yield* files.stat(pathOf(folder, id))) !== undefined) continue
    const reserving = state.create(`${folder.work}/${id}/reserved`, "")
    if (yield* reserving.pipe(Log.orElse("A brief's name was not reserved.", true))) return id
  }
})

/** Moves the user's edits from latest.md to the brief's own file, before another project's brief replaces them. */
const keepEdits = Effect.fnUntraced(function* (folder: BriefFolder, latest: Brief.Filed) {
  const original = yield* read(folder, latest.id)
  if (original && original.body !== latest.body && original.changedAt < latest.changedAt)
    yield* replace(original.path, Brief.encode(latest))
}, Log.ignore("The edits in latest.md were not kept."))

/** Writes the brief, and copies it to latest.md unless that is newer. Another tool's latest.md is saved first. */
export const put = Effect.fnUntraced(function* (folder: BriefFolder, brief: Brief.Brief) {
  const text = Brief.encode({ ...brief, project: folder.project })
  yield* replace(pathOf(folder, brief.id), text)
  if (brief.kind === "snapshot") return
  const found = yield* Effect.result(read(folder, Brief.LATEST))
  // An unreadable latest.md cannot be saved under another name, so it is not replaced.
  if (Result.isFailure(found)) return
  const latest = found.success
  if (latest?.isForeign) yield* replace(pathOf(folder, yield* reserve(folder, latest.at)), `${latest.body}\n`)
  else if (latest !== undefined && latest.id > brief.id) return
  else if (latest !== undefined && latest.project !== folder.project) yield* keepEdits(folder, latest)
  yield* replace(pathOf(folder, Brief.LATEST), text)
})

/** Removes old working files. Briefs belong to the user and are never removed. */
export const cleanUp: Effect.Effect<void, never, Environment | Files | State> = Effect.gen(function* () {
  const [files, state] = [yield* Files, yield* State]
  const cutoff = (yield* Clock.currentTimeMillis) - KEPT_MS
  yield* HandoffLog.rotate(cutoff)
  for (const project of yield* state.list(WORK)) {
    if (project.kind !== "dir" || project.isLink) continue
    const { path, work } = yield* at(project.name)
    for (const { name, kind, mtimeMs } of yield* state.list(work))
      if (kind === "dir" && mtimeMs < cutoff) yield* state.remove(`${work}/${name}`)
    for (const { name, mtimeMs } of yield* files.list(path))
      if (/\.md\.\w+\.tmp$/.test(name) && mtimeMs < cutoff) yield* files.remove(`${path}/${name}`)
  }
}).pipe(Log.ignore("Old handoff files could not be removed."))
