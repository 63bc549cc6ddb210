/** Passes a session's edits and stash entries on to the session that takes its place after a `/clear` or a handoff. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stash from "../../domain/guard/collision/Stash.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as EditList from "../../domain/sessions/EditList.ts"
import * as SessionDocument from "../../domain/sessions/SessionDocument.ts"
import { Environment } from "../../services/Environment.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import { State } from "../../services/State.ts"
import * as Beacons from "../sessions/Beacons.ts"
import * as Cleanup from "../sessions/Cleanup.ts"
import * as Edits from "../sessions/Edits.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"

const carriedSchema = () => Schema.Struct({ edits: EditList.EditList, stashes: Stash.Made })

/**
 * The file is named after the process that outlives the session: Claude Code for a `/clear`, and `watchdeck run` when
 * that relaunches Claude Code. If nobody takes it, it is removed with the other leftovers of sessions.
 */
const fileFor = Effect.fnUntraced(function* (cause: string) {
  const { CLAUDE_PID, WATCHDECK_SUPERVISOR } = (yield* Environment).variables
  const isClear = cause === "clear"
  const pid = Beacon.toPid(isClear ? CLAUDE_PID : WATCHDECK_SUPERVISOR)
  // A `-p` run that a supervised session starts inherits the variable.
  if (pid === null || !(isClear || (yield* SessionUi.use((ui) => ui.isAttended)))) return undefined
  return SessionDocument.folder(`carried-${pid}.json`)
})

/** `reason` is why the session ends. */
export const leave = Effect.fnUntraced(function* (reason: string) {
  const file = yield* fileFor(reason)
  if (file === undefined) return
  const [edits, stashes] = [yield* Edits.own, Stash.add(yield* Session.read(Stash.document), [])]
  if (Object.keys(edits.editedAt).length + stashes.commits.length > 0)
    yield* State.use((state) => state.save(file, { edits, stashes }))
}, Log.ignore("A session's edits could not be kept for the next one."))

const adopt = Effect.fnUntraced(function* (edits: EditList.EditList | undefined, stashes: Stash.Made | undefined) {
  if (edits) yield* Session.update(EditList.document, (list) => EditList.merge(list, edits))
  if (stashes?.commits.length) yield* Session.update(Stash.document, (made) => Stash.add(made, stashes.commits))
})

/** On a busy machine, Claude Code kills the hook that ends a session. That session would then pass for a running peer. */
const adoptUnended = Effect.gen(function* () {
  const [state, own] = [yield* State, yield* OwnBeacon.read]
  if (!own?.pid) return
  for (const { id, pid, pidSpace } of (yield* Beacons.look(own.id)).beacons) {
    if (pid !== own.pid || pidSpace !== own.pidSpace) continue
    yield* adopt(
      yield* state.load(EditList.document.path(id), EditList.EditList),
      yield* state.load(Stash.document.path(id), Stash.Made),
    )
    yield* Cleanup.session(id)
  }
})

/** `source` is how the session started. */
export const take = Effect.fnUntraced(function* (source: string) {
  const file = yield* fileFor(source)
  if (file === undefined) return
  if (source === "clear") yield* adoptUnended
  const state = yield* State
  const carried = yield* state.load(file, carriedSchema())
  yield* adopt(carried?.edits, carried?.stashes)
  yield* state.remove(file)
}, Log.ignore("The edits of the previous session could not be taken over."))
