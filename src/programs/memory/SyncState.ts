/** Loads the sync's stored documents for the current Claude config folder. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type * as Schema from "effect/Schema"
import * as Stored from "../../domain/base/Stored.ts"
import * as MemoryLink from "../../domain/memory/MemoryLink.ts"
import * as MemoryPaths from "../../domain/memory/MemoryPaths.ts"
import * as MemoryView from "../../domain/memory/MemoryView.ts"
import * as MergeBase from "../../domain/memory/MergeBase.ts"
import { SyncReport } from "../../domain/memory/SyncReport.ts"
import { Environment } from "../../services/Environment.ts"
import { State } from "../../services/State.ts"

/** The message is for the user, and holds no credentials. */
export class SyncError extends Data.TaggedError("SyncError")<{
  readonly reason: "newer" | "not linked" | "busy" | "git" | "taken" | "not found"
  readonly message: string
}> {}

export const fail = (reason: SyncError["reason"], message: string): SyncError => new SyncError({ reason, message })

const MAX_BYTES = 64 * 1024 * 1024

export const paths: Effect.Effect<MemoryPaths.MemoryPaths, never, Environment> = Environment.useSync(({ folders }) =>
  MemoryPaths.of(folders.claude),
)

/** Fails on a document from a newer watchdeck. It cannot be replaced, so every sync would repeat old decisions. */
const load = Effect.fnUntraced(function* <A>(name: keyof MemoryPaths.MemoryPaths, schema: Schema.Decoder<A>) {
  const state = yield* State
  const path = (yield* paths)[name]
  const decoded = Stored.decode(schema, (yield* state.read(path, MAX_BYTES)) ?? "")
  if (Result.isFailure(decoded) && decoded.failure === "newer")
    return yield* fail("newer", `A newer watchdeck wrote ${state.absolute(path)}. Update this one.`)
  return Result.getOrUndefined(decoded)
})

export const link = load("link", MemoryLink.MemoryLink)

export const requiredLink = Effect.gen(function* () {
  const { claude, home } = (yield* Environment).folders
  return (yield* link) ?? (yield* fail("not linked", MemoryView.notLinked(claude, home)))
})

export const report = load("report", SyncReport)

/** Without a stored base, a sync merges both sides and deletes nothing. */
export const mergeBase = Effect.map(load("mergeBase", MergeBase.MergeBase), (base) => base ?? MergeBase.empty)
