/** Tells the model what an undo has put back, with the session's next prompt. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Text from "../../domain/base/Text.ts"
import { hostId } from "../../domain/claude/Identity.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as Snapshot from "../../domain/snapshots/Snapshot.ts"
import * as UndoMessages from "../../domain/snapshots/UndoMessages.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as CallSnapshots from "./CallSnapshots.ts"

const FILE = `${Snapshot.FOLDER}/undone.json`
const KEPT = 20

const Notice = Schema.Struct({
  at: Schema.Finite,
  /** The session whose call was undone. It is told even if it is resumed later. */
  session: Schema.NullOr(Schema.String),
  workingCopy: Schema.String,
  reason: Schema.String,
  items: Schema.String,
  told: Schema.Array(Schema.String),
})
type Notice = typeof Notice.Type
const Notices = Schema.Struct({ notices: Schema.Array(Notice) })

const read = State.use((state) => Effect.map(state.load(FILE, Notices), (file) => file?.notices ?? []))

const change = (next: (notices: ReadonlyArray<Notice>) => ReadonlyArray<Notice>) =>
  State.use((state) =>
    state.locked(
      FILE,
      Effect.flatMap(read, (notices) => state.save(FILE, { notices: next(notices).slice(-KEPT) })),
    ),
  ).pipe(Log.ignore("The note of an undo was not saved."))

export const post = Effect.fnUntraced(function* (
  { session, workingCopy, reason }: Snapshot.Summary,
  items: ReadonlyArray<string>,
) {
  const at = yield* Clock.currentTimeMillis
  yield* change((notices) => [
    ...notices,
    { at, session, workingCopy, reason, items: Text.clip(items.join(", "), 2000), told: [] },
  ])
})

export const tell = Effect.gen(function* () {
  const id = hostId((yield* Session.identity).id)
  const untold = (yield* read).filter(({ told }) => !told.includes(id))
  if (untold.length === 0) return
  const startedAt = (yield* Session.read(Beacon.document))?.startedAt ?? Infinity
  const { folder } = yield* CallSnapshots.place
  const ours = untold.filter(
    ({ at, session, workingCopy }) => session === id || (workingCopy === folder && at > startedAt),
  )
  if (ours.length === 0) return
  const [ui, say] = [yield* SessionUi, yield* Settings.say(UndoMessages.undone)]
  for (const { reason, items } of ours) yield* ui.tell(say(reason, items))
  yield* change((notices) =>
    notices.map((it) => (ours.some(({ at }) => at === it.at) ? { ...it, told: [...it.told, id] } : it)),
  )
})
