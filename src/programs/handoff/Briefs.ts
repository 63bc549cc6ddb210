/** A project's briefs, and the working files that belong to them. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Stored from "../../domain/base/Stored.ts"
import * as Text from "../../domain/base/Text.ts"
import * as Time from "../../domain/base/Time.ts"
import * as ProjectSlug from "../../domain/claude/ProjectSlug.ts"
import * as Brief from "../../domain/handoff/Brief.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { type FileError, Files, replace } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"

/** Below the state folder. */
export const WORK = "handoff"

export interface BriefFolder {
  readonly folder: string
  /** Below the state folder. */
  readonly work: string
}

/** Holds a folder of briefs for each project. */
export const root: Effect.Effect<string, never, Environment> = Environment.useSync(
  ({ folders }) => `${folders.claude}/handoffs`,
)

export const at = (slug: string): Effect.Effect<BriefFolder, never, Environment> =>
  Effect.map(root, (all) => ({ folder: `${all}/${slug}`, work: `${WORK}/${slug}` }))

export const of = (project: string): Effect.Effect<BriefFolder, never, Environment | Files> =>
  Files.use((files) => files.realPath(project)).pipe(
    Log.orElse("A project's briefs could not be located.", undefined),
    Effect.flatMap((real) => at(ProjectSlug.of(real ?? project))),
  )

export const pathOf = ({ folder }: BriefFolder, id: string): string => `${folder}/${id}.md`

export const read = Effect.fnUntraced(function* (shelf: BriefFolder, name: string) {
  const files = yield* Files
  const path = pathOf(shelf, name)
  const stat = yield* files.stat(path)
  return stat && Brief.decode(name, path, stat.mtimeMs, (yield* files.read(path, Brief.MAX_BYTES)) ?? "")
})

export interface Contents {
  /** Newest first. */
  readonly briefs: ReadonlyArray<Brief.Filed>
  readonly unreadable: ReadonlyArray<FileError>
}

export const list = Effect.fnUntraced(function* (
  shelf: BriefFolder,
  changedSince = -Infinity,
): Effect.fn.Return<Contents, FileError, Files> {
  const entries = yield* Files.use((files) => files.list(shelf.folder))
  const results = yield* Effect.forEach(
    entries.filter(({ name, mtimeMs }) => name.endsWith(".md") && mtimeMs >= changedSince),
    ({ name }) => Effect.result(read(shelf, name.slice(0, -3))),
  )
  return {
    briefs: Brief.distinct(results.flatMap((result) => Result.getOrUndefined(result) ?? [])),
    unreadable: results.flatMap((result) => (Result.isFailure(result) ? [result.failure] : [])),
  }
})

/** Another tool's brief has no id of its own, so it goes by its text. */
const ackPath = ({ work }: BriefFolder, { id, isForeign, body }: Brief.Filed): string =>
  `${work}/${isForeign ? Text.sha256(body).slice(0, 16) : id}/ack.json`

/** Of several sessions that start at once, exactly one gets true. Where nothing can be stored, all do. */
export const claim = Effect.fnUntraced(function* (shelf: BriefFolder, brief: Brief.Filed, session: string) {
  const ack = Stored.encode({ session, at: yield* Clock.currentTimeMillis })
  return yield* State.use((state) => state.create(ackPath(shelf, brief), ack)).pipe(
    Log.orElse("A brief was not marked as restored.", true),
  )
})

export const isClaimed = (shelf: BriefFolder, brief: Brief.Filed): Effect.Effect<boolean, never, State> =>
  State.use((state) => state.read(ackPath(shelf, brief))).pipe(
    Effect.map((ack) => ack !== undefined),
    Log.orElse("It is unknown whether a brief has been restored.", false),
  )

// Puts briefs on a shelf.

/** A name that no other capture gets, not even one that began in the same second. */
export const reserve = Effect.fnUntraced(function* (shelf: BriefFolder, at: number) {
  const [files, state] = [yield* Files, yield* State]
  for (let time = at; ; time += Time.SECOND) {
    const id = Brief.idAt(time)
    if ((yield* files.stat(pathOf(shelf, id))) !== undefined) continue
    if (
      yield* state.create(`${shelf.work}/${id}/reserved`, "").pipe(Log.orElse("A brief's name was not reserved.", true))
    )
      return id
  }
})

/** Writes the brief, then its copy. latest.md never goes back in time, and what another tool left in it is kept. */
export const put = Effect.fnUntraced(function* (shelf: BriefFolder, brief: Brief.Brief) {
  const text = Brief.encode(brief)
  yield* replace(pathOf(shelf, brief.id), text)
  if (brief.kind === "snapshot") return
  const found = yield* Effect.result(read(shelf, Brief.LATEST))
  // What cannot be read cannot be kept, so it stays.
  if (Result.isFailure(found)) return
  const latest = found.success
  if (latest?.isForeign) yield* replace(pathOf(shelf, yield* reserve(shelf, latest.at)), `${latest.body}\n`)
  else if (latest !== undefined && latest.id > brief.id) return
  yield* replace(pathOf(shelf, Brief.LATEST), text)
})

// The handoff log.

export const LOG = `${WORK}/log.jsonl`

export const log = (event: string, details: object): Effect.Effect<void, never, State> =>
  Effect.flatMap(Clock.currentTimeMillis, (at) =>
    State.use((state) => state.append(LOG, Stored.encode({ at, event, ...details }))),
  ).pipe(Log.ignore("The handoff log was not written."))

// Clears away the working files that have served their purpose.

const OLD_LOG = `${WORK}/log.1.jsonl`
const LOG_BYTES = 50 * 1024 * 1024
const KEPT_MS = 7 * Time.DAY

const rotate = Effect.fnUntraced(function* (cutoff: number) {
  const [files, state] = [yield* Files, yield* State]
  const size = (yield* files.stat(state.absolute(LOG)))?.size ?? 0
  const opening = new TextDecoder().decode(yield* files.readBytes(state.absolute(LOG), 0, 100))
  if (size >= LOG_BYTES || Number(/"at":(\d+)/.exec(opening)?.[1]) < cutoff) yield* state.rename(LOG, OLD_LOG)
})

/** Briefs are the user's, and stay. */
export const cleanUp: Effect.Effect<void, never, Core> = Effect.gen(function* () {
  const [files, state] = [yield* Files, yield* State]
  const cutoff = (yield* Clock.currentTimeMillis) - KEPT_MS
  yield* rotate(cutoff)
  for (const project of yield* state.list(WORK)) {
    if (project.kind !== "dir" || project.isLink) continue
    const { folder, work } = yield* at(project.name)
    for (const { name, kind, mtimeMs } of yield* state.list(work))
      if (kind === "dir" && mtimeMs < cutoff) yield* state.remove(`${work}/${name}`)
    for (const { name, mtimeMs } of yield* files.list(folder))
      if (/\.md\.\w+\.tmp$/.test(name) && mtimeMs < cutoff) yield* files.remove(`${folder}/${name}`)
  }
}).pipe(Log.ignore("Old handoff files could not be swept."))
