/** The documents of the Claude config folder that this process acts for. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type * as Schema from "effect/Schema"
import * as Stored from "../../domain/base/Stored.ts"
import * as MemoryLink from "../../domain/memory/MemoryLink.ts"
import * as MergeBase from "../../domain/memory/MergeBase.ts"
import { SyncReport } from "../../domain/memory/SyncReport.ts"
import { Environment } from "../../services/Environment.ts"
import { State } from "../../services/State.ts"

/** The message is for the user, and holds no credentials. */
export class SyncError extends Data.TaggedError("SyncError")<{ readonly message: string }> {}

const MAX_BYTES = 64 * 1024 * 1024

export const place: Effect.Effect<MemoryLink.Paths, never, Environment> = Environment.useSync(({ folders }) =>
  MemoryLink.pathsOf(folders.claude),
)

/** A newer document could not be replaced, so going on without it would repeat old decisions for ever. */
const load = Effect.fnUntraced(function* <A>(name: keyof MemoryLink.Paths, schema: Schema.Decoder<A>) {
  const state = yield* State
  const path = (yield* place)[name]
  const decoded = Stored.decode(schema, (yield* state.read(path, MAX_BYTES)) ?? "")
  if (Result.isFailure(decoded) && decoded.failure === "newer")
    return yield* new SyncError({ message: `A newer watchdeck wrote ${state.absolute(path)}. Update this one.` })
  return Result.getOrUndefined(decoded)
})

export const link = load("link", MemoryLink.MemoryLink)

export const report = load("report", SyncReport)

/** Without a ledger a sync is a first one: it merges both sides and deletes nothing. */
export const ledger = Effect.map(load("ledger", MergeBase.MergeBase), (found) => found ?? MergeBase.empty)
