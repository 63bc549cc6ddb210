/** A project's briefs, and the working files that belong to them. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Brief from "../../domain/handoff/Brief.ts"
import * as Slug from "../../domain/host/Slug.ts"
import * as Stored from "../../domain/store/Stored.ts"
import * as Digest from "../../domain/text/Digest.ts"
import { Environment } from "../../services/Environment.ts"
import { type FileError, Files } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import * as Log from "../../services/Log.ts"

/** Below the state folder. */
export const WORK = "handoff"

export interface Shelf {
  readonly folder: string
  /** Below the state folder. */
  readonly work: string
}

/** Holds a folder of briefs for each project. */
export const root: Effect.Effect<string, never, Environment> = Environment.useSync(
  ({ folders }) => `${folders.claude}/handoffs`,
)

export const at = (slug: string): Effect.Effect<Shelf, never, Environment> =>
  Effect.map(root, (all) => ({ folder: `${all}/${slug}`, work: `${WORK}/${slug}` }))

export const of = (project: string): Effect.Effect<Shelf, never, Environment | Files> =>
  Files.use((files) => files.realPath(project)).pipe(
    Log.orElse("A project's briefs could not be located.", undefined),
    Effect.flatMap((real) => at(Slug.of(real ?? project))),
  )

export const pathOf = ({ folder }: Shelf, id: string): string => `${folder}/${id}.md`

export const read = Effect.fnUntraced(function* (shelf: Shelf, name: string) {
  const files = yield* Files
  const path = pathOf(shelf, name)
  const stat = yield* files.stat(path)
  return stat && Brief.decode(name, path, stat.mtimeMs, (yield* files.read(path, Brief.MAX_BYTES)) ?? "")
})

export interface Listing {
  /** Newest first. */
  readonly briefs: ReadonlyArray<Brief.Filed>
  readonly unreadable: ReadonlyArray<FileError>
}

export const list = Effect.fnUntraced(function* (
  shelf: Shelf,
  changedSince = -Infinity,
): Effect.fn.Return<Listing, FileError, Files> {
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
const ackPath = ({ work }: Shelf, { id, isForeign, body }: Brief.Filed): string =>
  `${work}/${isForeign ? Digest.sha256(body).slice(0, 16) : id}/ack.json`

/** Of several sessions that start at once, exactly one gets true. Where nothing can be stored, all do. */
export const claim = Effect.fnUntraced(function* (shelf: Shelf, brief: Brief.Filed, session: string) {
  const ack = Stored.encode({ session, at: yield* Clock.currentTimeMillis })
  return yield* State.use((state) => state.create(ackPath(shelf, brief), ack)).pipe(
    Log.orElse("A brief was not marked as restored.", true),
  )
})

export const isClaimed = (shelf: Shelf, brief: Brief.Filed): Effect.Effect<boolean, never, State> =>
  State.use((state) => state.read(ackPath(shelf, brief))).pipe(
    Effect.map((ack) => ack !== undefined),
    Log.orElse("It is unknown whether a brief has been restored.", false),
  )
