/** Counts the files and stash entries that a shell call changes as this session's own. It works with undo switched off. */
import * as Arr from "effect/Array"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import type { Exposure } from "../../domain/gate/loss/Exposure.ts"
import * as ShellCalls from "../../domain/guard/collision/ShellCalls.ts"
import * as Stash from "../../domain/guard/collision/Stash.ts"
import { Files } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import * as RealPath from "../base/RealPath.ts"
import * as Edits from "../sessions/Edits.ts"

const MAX_PATHS = 200
/** The clock that stamps files can be a tick behind the system's. */
const CLOCK_TICK_MS = 10

export type Paths = Pick<ShellCalls.ShellCall, "existing" | "created">

const noPaths: Paths = { existing: [], created: [] }

/** A write goes through a link, but a removal takes the link itself. */
export const pathsOf = Effect.fnUntraced(
  function* ({ saves, writes }: Exposure) {
    const [saved, written] = [new Set(saves), new Set(writes)]
    const [existing, created] = [new Array<string>(), new Array<string>()]
    for (const path of [...new Set([...writes, ...saves])].slice(0, MAX_PATHS)) {
      const real = written.has(path)
        ? yield* RealPath.of(path)
        : Path.join(yield* RealPath.of(Path.parent(path)), Path.name(path))
      const exists = saved.has(path) || (yield* Files.use((files) => files.stat(real))) !== undefined
      if (exists) existing.push(real)
      else created.push(real)
    }
    const paths: Paths = { existing, created }
    return paths
  },
  Log.orElse("The real paths of the files that a command writes are unknown.", noPaths),
)

/** Notes what a call is about to change, since that can no longer be worked out once it has run. */
export const expect = Effect.fnUntraced(function* (call: Omit<ShellCalls.ShellCall, "at">) {
  if (call.existing.length + call.created.length + call.stashesIn.length === 0) return
  const at = yield* Clock.currentTimeMillis
  yield* Session.update(ShellCalls.document, (list) => ShellCalls.add(list, { ...call, at }))
})

export const expected = (id: string): Effect.Effect<ShellCalls.ShellCall | undefined, never, Session.Session> =>
  Effect.map(Session.read(ShellCalls.document), (list) => ShellCalls.find(list, id))

/** A call that failed may have done all of its work or none, so then only the files that show a change count. */
const recordFiles = Effect.fnUntraced(function* ({ at, existing, created }: ShellCalls.ShellCall, isFailure: boolean) {
  const files = yield* Files
  const changed: Array<string> = []
  for (const path of existing) {
    const found = yield* files.stat(path)
    // A folder that is still there may hold other sessions' files.
    if (found?.kind === "dir") continue
    if (!isFailure || found === undefined || found.mtimeMs >= at - CLOCK_TICK_MS) changed.push(path)
  }
  for (const path of created) if (!isFailure || (yield* files.stat(path)) !== undefined) changed.push(path)
  const ofPeers = isFailure ? yield* Edits.ofPeersSince(at) : undefined
  yield* Edits.record(
    changed.filter((path) => !ofPeers?.has(path)),
    yield* Clock.currentTimeMillis,
  )
}, Log.ignore("The files that a command wrote could not be recorded."))

/** The call made the newest entries that appeared while it ran and that no other session has claimed. */
const recordStashes = Effect.fnUntraced(function* ({ at, stashesIn }: ShellCalls.ShellCall) {
  if (stashesIn.length === 0) return
  const ofPeers = [...(yield* Edits.documentsOf(yield* Edits.peerIds, Stash.document)).values()]
  const isNew = (entry: Stash.Entry): boolean =>
    entry.at + Time.SECOND > at && !ofPeers.some(({ commits }) => commits.includes(entry.commit))
  for (const folder of Arr.dedupe(stashesIn)) {
    const { stdout } = yield* Git.use((git) => git.run(folder, Stash.LIST, { timeoutMs: 2000 }))
    const commits = Stash.entries(stdout)
      .filter(isNew)
      .slice(0, stashesIn.length)
      .map(({ commit }) => commit)
    if (commits.length > 0) yield* Session.update(Stash.document, (made) => Stash.add(made, commits))
  }
}, Log.ignore("The stash entry that a command made could not be recorded."))

export const record = Effect.fnUntraced(function* (id: string, isFailure: boolean) {
  const call = yield* expected(id)
  if (call === undefined) return
  yield* Session.update(ShellCalls.document, (list) => ShellCalls.remove(list, id))
  yield* recordFiles(call, isFailure)
  yield* recordStashes(call)
})
