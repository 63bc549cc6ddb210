/** The log of what each handoff did. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Stored from "../../domain/base/Stored.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"

const PATH = "handoff/log.jsonl"
const OLD_PATH = "handoff/log.1.jsonl"
const MAX_BYTES = 50 * 1024 * 1024

export const write = (event: string, details: object): Effect.Effect<void, never, State> =>
  Effect.flatMap(Clock.currentTimeMillis, (at) =>
    State.use((state) => state.append(PATH, Stored.encode({ at, event, ...details }))),
  ).pipe(Log.ignore("The handoff log was not written."))

/** Starts a new file if the log is too large, or if its first line is older than `cutoff`. */
export const rotate = Effect.fnUntraced(function* (cutoff: number) {
  const [files, state] = [yield* Files, yield* State]
  const size = (yield* files.stat(state.absolute(PATH)))?.size ?? 0
  const opening = new TextDecoder().decode(yield* files.readBytes(state.absolute(PATH), 0, 100))
  if (size >= MAX_BYTES || Number(/"at":(\d+)/.exec(opening)?.[1]) < cutoff) yield* state.rename(PATH, OLD_PATH)
})
