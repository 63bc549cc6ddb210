/** A background sync has no output, so its result is stored for `status`, and its problems are shown in sessions. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import type { Phrase } from "../../domain/base/Phrase.ts"
import * as Text from "../../domain/base/Text.ts"
import * as Time from "../../domain/base/Time.ts"
import * as MemoryMessages from "../../domain/memory/MemoryMessages.ts"
import type { Outcome, SyncReport } from "../../domain/memory/SyncReport.ts"
import * as Log from "../../services/Log.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as Notices from "../sessions/Notices.ts"
import * as SavedVersions from "./SavedVersions.ts"
import * as SyncState from "./SyncState.ts"

/** An empty subject removes the warning. Each sync renews it, so it expires only after syncing has stopped. */
const warn = Effect.fnUntraced(function* (
  topic: string,
  phrase: Phrase<(subject: string) => string>,
  subject: string,
  lifeMs: number = Time.DAY,
) {
  const text = (yield* Settings.say(phrase))(Text.clip(Text.plain(subject), 100))
  const key = `${(yield* SyncState.paths).root}/${topic}`
  const until = (yield* Clock.currentTimeMillis) + lifeMs
  yield* Notices.broadcast(key, subject === "" ? undefined : { slot: "warning", text, until })
})

const save = Effect.fnUntraced(function* (report: SyncReport) {
  yield* (yield* State).save((yield* SyncState.paths).report, report)
})

export const failure = Effect.fnUntraced(function* ({ message }: Error) {
  yield* warn("failed", MemoryMessages.failed, message)
  const before = (yield* SyncState.report) ?? { syncedAt: null, held: [], elsewhere: [] }
  yield* save({ ...before, triedAt: yield* Clock.currentTimeMillis, failure: message })
}, Log.ignore("The failure of the memory sync could not be recorded."))

export const success = Effect.fnUntraced(function* ({ received, held, conflicts, elsewhere, warnings }: Outcome) {
  const now = yield* Clock.currentTimeMillis
  yield* warn("failed", MemoryMessages.failed, "")
  yield* warn("held", MemoryMessages.held, held.map(({ file }) => Path.name(file)).join(", "))
  // A conflict blocks nothing, so its warning is not renewed.
  if (conflicts.length > 0 || (yield* SavedVersions.conflicts).length === 0)
    yield* warn("conflict", MemoryMessages.conflict, conflicts.map(({ path }) => path).join(", "), Time.HOUR)
  if (warnings.some(({ kind }) => kind === "rewritten"))
    yield* warn("rewritten", MemoryMessages.merged, received.map(({ path }) => path).join(", "), Time.HOUR)
  yield* save({ triedAt: now, syncedAt: now, failure: null, held, elsewhere })
})
