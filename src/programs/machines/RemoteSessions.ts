/** The sessions of all machines, as one list. Reading it never waits for a machine. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import * as Json from "../../domain/base/Json.ts"
import * as Remote from "../../domain/machines/Remote.ts"
import * as SessionList from "../../domain/sessions/SessionList.ts"
import type { Change, Sessions } from "../sessions/Sessions.ts"
import type { Machines } from "./Machines.ts"

export const beside = (here: Sessions["Service"], machines: Machines["Service"]): Sessions["Service"] => {
  const join = (local: SessionList.SessionList): SessionList.SessionList => Remote.join(local, machines.views())
  let lastRescanAt = 0

  const changes = Effect.gen(function* () {
    let local = yield* here.current

    /** The deck looks at every row after a rescan, so those that find nothing get as rare as with that many local rows. */
    const isNews = Effect.fnUntraced(function* ({ list, isRescan }: Change) {
      const before = local
      local = list
      if (!isRescan) return true
      yield* machines.follow
      const now = yield* Clock.currentTimeMillis
      const remote = machines.views().reduce((count, view) => count + view.list.rows.length, 0)
      const isDue = remote === 0 || Math.abs(now - lastRescanAt) >= SessionList.rescanMs(remote)
      if (isDue) lastRescanAt = now
      return isDue || !Json.isSame(before, list)
    })

    yield* machines.follow
    const fromHere = Stream.map(Stream.filterEffect(here.changes, isNews), ({ isRescan }) => isRescan)
    const fromElsewhere = Stream.map(machines.changes, () => false)
    return Stream.map(Stream.merge(fromHere, fromElsewhere), (isRescan) => ({ list: join(local), isRescan }))
  })

  const reload = Effect.gen(function* () {
    lastRescanAt = 0
    for (const link of machines.started()) yield* link.retry
    yield* here.reload
  })

  return {
    ...here,
    current: Effect.map(here.current, join),
    rescan: Effect.map(here.rescan, join),
    changes: Stream.unwrap(changes),
    reload,
  }
}
