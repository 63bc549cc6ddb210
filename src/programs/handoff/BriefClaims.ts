/**
 * Records which session has received a brief. The claim is pending until that session's first prompt, and a pending
 * claim lasts only while the session runs. A session that is quit or killed before then leaves the brief waiting.
 */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Json from "../../domain/base/Json.ts"
import * as Text from "../../domain/base/Text.ts"
import type * as Brief from "../../domain/handoff/Brief.ts"
import * as HandoffDocuments from "../../domain/handoff/HandoffDocuments.ts"
import type { Beacon } from "../../domain/sessions/Beacon.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import { State } from "../../services/State.ts"
import * as Beacons from "../sessions/Beacons.ts"
import type { BriefFolder } from "./Briefs.ts"

const Pending = Schema.Struct({ session: Schema.String, isPending: Schema.Literal(true) })

type Counts = (beacon: Beacon) => boolean

/** Another tool's brief has no id, so a hash of its text identifies it. */
const pathOf = ({ work }: BriefFolder, { id, isForeign, body }: Brief.Filed): string =>
  `${work}/${isForeign ? Text.sha256(body).slice(0, 16) : id}/ack.json`

/** `counts` picks the running sessions whose pending claim is respected. */
export const isClaimed = Effect.fnUntraced(
  function* (folder: BriefFolder, brief: Brief.Filed, counts: Counts = () => true) {
    const text = yield* State.use((state) => state.read(pathOf(folder, brief)))
    const pending = Json.decode(Pending, text ?? "")
    if (pending === undefined) return text !== undefined
    return (yield* Beacons.take).beacons.some((beacon) => beacon.id === pending.session && counts(beacon))
  },
  Log.orElse("It is unknown whether a brief has been restored.", false),
)

/** Of several sessions that start at once, exactly one gets true. If nothing can be stored, all do. */
export const claim = Effect.fnUntraced(
  function* (folder: BriefFolder, brief: Brief.Filed, counts: Counts) {
    const [state, session, path] = [yield* State, yield* Session.Session, pathOf(folder, brief)]
    const record = { session: (yield* session.identity).id, at: yield* Clock.currentTimeMillis, isPending: true }
    const take = Effect.gen(function* () {
      if (yield* isClaimed(folder, brief, counts)) return false
      yield* Session.update(HandoffDocuments.pendingClaim, () => ({ path }))
      // Other sessions respect the claim only if they can see this session's beacon.
      yield* session.flush
      return yield* Effect.as(state.save(path, record), true)
    })
    return yield* state.locked(path, take)
  },
  Log.orElse("A brief was not marked as restored.", true),
)

/** Uses up the brief that this session has claimed, if there is one. */
export const confirm: Effect.Effect<void, never, State | Session.Session> = Effect.gen(function* () {
  const path = (yield* Session.read(HandoffDocuments.pendingClaim))?.path
  if (!path) return
  const record = { session: (yield* Session.identity).id, at: yield* Clock.currentTimeMillis }
  yield* State.use((state) => state.save(path, record))
  yield* Session.update(HandoffDocuments.pendingClaim, () => ({ path: null }))
}).pipe(Log.ignore("A brief was not marked as used."))
