/** Nobody watches a sync that a session started, so its end is stored for `status` and shown in every session. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/host/Path.ts"
import type { Outcome, Report } from "../../domain/memory/Report.ts"
import * as Say from "../../domain/messages/Memory.ts"
import type { Phrase } from "../../domain/messages/Phrase.ts"
import * as Text from "../../domain/text/Text.ts"
import * as Time from "../../domain/text/Time.ts"
import * as Config from "../../services/Config.ts"
import { State } from "../../services/State.ts"
import * as Notices from "../session/Notices.ts"
import * as Conflicts from "./Conflicts.ts"
import * as Stores from "./Stores.ts"
import * as Log from "../../services/Log.ts"

/** Withdraws the warning when there is no subject. Each sync renews it, so it lapses only once syncing has stopped. */
const warn = Effect.fnUntraced(function* (
  topic: string,
  phrase: Phrase<(subject: string) => string>,
  subject: string,
  lifeMs: number = Time.DAY,
) {
  const text = (yield* Config.say(phrase))(Text.clip(Text.plain(subject), 100))
  const key = `${(yield* Stores.place).root}/${topic}`
  const until = (yield* Clock.currentTimeMillis) + lifeMs
  yield* Notices.broadcast(key, subject === "" ? undefined : { slot: "warning", text, until })
})

const save = Effect.fnUntraced(function* (report: Report) {
  yield* (yield* State).save((yield* Stores.place).report, report)
})

export const failure = Effect.fnUntraced(function* ({ message }: Error) {
  yield* warn("failed", Say.failed, message)
  const before = (yield* Stores.report) ?? { syncedAt: null, held: [], elsewhere: [] }
  yield* save({ ...before, triedAt: yield* Clock.currentTimeMillis, failure: message })
}, Log.ignore("The state of the memory sync is not shown."))

export const success = Effect.fnUntraced(function* ({ held, conflicts, elsewhere }: Outcome) {
  const now = yield* Clock.currentTimeMillis
  yield* warn("failed", Say.failed, "")
  yield* warn("held", Say.held, held.map(({ file }) => Path.name(file)).join(", "))
  // A conflict needs no mending, so its warning is not renewed.
  if (conflicts.length > 0 || (yield* Conflicts.list).length === 0)
    yield* warn("conflict", Say.conflict, conflicts.map(({ path }) => path).join(", "), Time.HOUR)
  yield* save({ triedAt: now, syncedAt: now, failure: null, held, elsewhere })
})
