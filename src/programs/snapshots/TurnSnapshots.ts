/** A turn's snapshot: the checkpoint from its start, reduced to what was lost when it has ended. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import { hostId } from "../../domain/claude/Identity.ts"
import * as OpenSnapshots from "../../domain/snapshots/OpenSnapshots.ts"
import type * as Snapshot from "../../domain/snapshots/Snapshot.ts"
import * as UndoMessages from "../../domain/snapshots/UndoMessages.ts"
import * as UndoSettings from "../../domain/snapshots/UndoSettings.ts"
import * as UndoView from "../../domain/snapshots/UndoView.ts"
import { Environment } from "../../services/Environment.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import * as CallSnapshots from "./CallSnapshots.ts"
import * as Retention from "./Retention.ts"
import * as Saving from "./Saving.ts"
import * as Store from "./Store.ts"

/** A call that may write waits this long for a checkpoint that is under way. */
export const WAIT_MS = 5000

export interface Checkpoint {
  readonly workingCopy: string
  readonly capture: Snapshot.Capture
}

/** There are no checkpoints where undo is switched off, or the session runs in the home folder or above it. */
export const isWanted = Effect.gen(function* () {
  const { home } = (yield* Environment).folders
  return (yield* Settings.get(UndoSettings.isOn)) && !Path.isWithin((yield* CallSnapshots.place).folder, home)
})

export const checkpoint = Effect.fnUntraced(
  function* (latest?: Checkpoint) {
    const place = yield* CallSnapshots.place
    const known = latest?.workingCopy === place.folder ? latest.capture : undefined
    const taken = (yield* isWanted) ? yield* Saving.checkpoint(place, known) : undefined
    yield* Retention.pruneIfDue(taken?.copiedBytes ?? 0)
    const found: Checkpoint | undefined = taken && { workingCopy: place.folder, capture: taken.capture }
    return found
  },
  Log.orElse("A checkpoint could not be taken.", undefined),
)

/** Notes that a turn begins, and gives the one before it if that never ended. */
export const begin = Effect.fnUntraced(function* (prompt: string) {
  const reason = (yield* Settings.say(UndoMessages.turn))(Text.clip(UndoView.reason(prompt.slice(0, 2000)), 60))
  const turn = { snapshot: yield* Store.newId, at: yield* Clock.currentTimeMillis, reason, hasWritten: false }
  return yield* Session.modify(OpenSnapshots.document, OpenSnapshots.replaceTurn(turn))
})

export const end: Effect.Effect<OpenSnapshots.OpenTurn | null, never, Session.Session> = Session.modify(
  OpenSnapshots.document,
  OpenSnapshots.replaceTurn(null),
)

export const current: Effect.Effect<OpenSnapshots.OpenTurn | null, never, Session.Session> = Effect.map(
  Session.read(OpenSnapshots.document),
  (open) => open?.turn ?? null,
)

/** Stores a checkpoint as the snapshot of the turn that is running, if one still is. */
export const save = Effect.fnUntraced(function* ({ workingCopy, capture }: Checkpoint) {
  const turn = yield* current
  if (turn === null || (yield* Store.summary(turn.snapshot)) !== undefined) return
  const session = hostId((yield* Session.identity).id)
  yield* Store.write(
    { id: turn.snapshot, at: capture.at, session, kind: "turn", reason: turn.reason, workingCopy, elsewhere: [] },
    capture,
  )
}, Log.ignore("A turn's snapshot could not be stored."))

/** What changes during a turn in which no call may write is the work of somebody else. */
export const close = ({ snapshot, hasWritten }: OpenSnapshots.OpenTurn, ending: CallSnapshots.Ending) =>
  hasWritten
    ? CallSnapshots.close({ snapshot, names: [], isHeld: false }, ending)
    : Store.remove(snapshot).pipe(Log.ignore("An unused snapshot could not be removed."))
