/** The documents of the Claude config folder that this process acts for. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type * as Schema from "effect/Schema"
import * as Ledger from "../../domain/memory/Ledger.ts"
import { Link } from "../../domain/memory/Link.ts"
import * as Place from "../../domain/memory/Place.ts"
import { Report } from "../../domain/memory/Report.ts"
import * as Stored from "../../domain/store/Stored.ts"
import { Environment } from "../../services/Environment.ts"
import { State } from "../../services/State.ts"

/** The message is for the user, and holds no credentials. */
export class SyncError extends Data.TaggedError("SyncError")<{ readonly message: string }> {}

const MAX_BYTES = 64 * 1024 * 1024

export const place: Effect.Effect<Place.Place, never, Environment> = Environment.useSync(({ folders }) =>
  Place.of(folders.claude),
)

/** A newer document could not be replaced, so going on without it would repeat old decisions for ever. */
const load = Effect.fnUntraced(function* <A>(name: keyof Place.Place, schema: Schema.Decoder<A>) {
  const state = yield* State
  const path = (yield* place)[name]
  const decoded = Stored.decode(schema, (yield* state.read(path, MAX_BYTES)) ?? "")
  if (Result.isFailure(decoded) && decoded.failure === "newer")
    return yield* new SyncError({ message: `A newer watchdeck wrote ${state.absolute(path)}. Update this one.` })
  return Result.getOrUndefined(decoded)
})

export const link = load("link", Link)

export const report = load("report", Report)

/** Without a ledger a sync is a first one: it merges both sides and deletes nothing. */
export const ledger = Effect.map(load("ledger", Ledger.Ledger), (found) => found ?? Ledger.empty)
