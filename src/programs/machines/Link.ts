/** The link to one machine, which outlasts its connections. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Option from "effect/Option"
import * as Random from "effect/Random"
import type * as Scope from "effect/Scope"
import type { Machine } from "../../domain/machines/Machine.ts"
import * as Pacing from "../../domain/machines/Pacing.ts"
import * as Remote from "../../domain/machines/Remote.ts"
import type { Pipes } from "../../services/Pipes.ts"
import * as Connection from "./Connection.ts"

export interface Link {
  readonly machine: Machine
  readonly view: () => Remote.View
  /** The open connection, if there is one. It waits only for the very first attempt. */
  readonly current: Effect.Effect<Connection.Connection | undefined>
  /** Waits until a connection is open. */
  readonly next: Effect.Effect<Connection.Connection>
  /** Ends the back-off, if it is in one. */
  readonly retry: Effect.Effect<void>
  /** Runs work in the background for as long as the link exists. */
  readonly fork: (work: Effect.Effect<void>) => Effect.Effect<void>
}

/** Gives true if it ended early, because this machine has woken from sleep. */
const pause = Effect.fnUntraced(function* (ms: number) {
  for (let left = ms; left > 0; left -= Pacing.PING_MS) {
    const [before, step] = [yield* Clock.currentTimeMillis, Math.min(left, Pacing.PING_MS)]
    yield* Effect.sleep(step)
    if (Pacing.hasSlept(step, (yield* Clock.currentTimeMillis) - before)) return true
  }
  return false
})

/** Keeps connecting until the scope closes. `onChange` is called whenever the view has changed. */
export const make = Effect.fnUntraced(function* (
  machine: Machine,
  onChange: () => void,
): Effect.fn.Return<Link, never, Pipes | Scope.Scope> {
  const scope = yield* Effect.scope
  const [tried, connected, retry] = [yield* Latch.make(), yield* Latch.make(), yield* Latch.make()]
  let view = Remote.connecting(machine.name)
  let latest: Connection.Connection | undefined

  const show = (next: Remote.View): void => {
    view = next
    onChange()
  }
  const showSessions = (): void => {
    if (latest?.isOpen()) show({ link: { ...view.link, state: "connected", problem: null }, list: latest.list() })
  }

  const connect = Effect.gen(function* () {
    latest = yield* Connection.open(machine, showSessions)
    showSessions()
    yield* Effect.andThen(tried.open, connected.release)
    const since = yield* Clock.currentTimeMillis
    return { problem: yield* latest.ended, wasStable: latest.heardAt() - since >= Pacing.STABLE_MS }
  }).pipe(
    Effect.scoped,
    Effect.catch((problem) => Effect.succeed({ problem, wasStable: false })),
  )

  const keepConnected = Effect.gen(function* () {
    for (let failures = 0; ; failures++) {
      const { problem, wasStable } = yield* connect
      const [heardAt, isNews] = [latest?.heardAt() ?? 0, problem.message !== view.link.problem]
      if (isNews) yield* Effect.logInfo(`${machine.name} is not connected.`, problem)
      const lost = isNews ? Remote.lost(view, problem, heardAt) : view
      const shown = Remote.withoutOldCost(lost, heardAt, yield* Clock.currentTimeMillis)
      if (shown !== view) show(shown)
      yield* tried.open
      if (wasStable) failures = 0
      const backOff = pause(Pacing.backOffMs(failures, problem.isLasting, yield* Random.next))
      if (yield* Effect.raceFirst(backOff, Effect.as(retry.await, true))) failures = 0
    }
  })
  yield* Effect.addFinalizer(() => tried.open)
  yield* Effect.forkScoped(keepConnected)

  const open = Effect.sync(() => Option.filter(Option.fromNullishOr(latest), ({ isOpen }) => isOpen()))
  const next: Link["next"] = Effect.flatMap(open, (found) =>
    Option.isSome(found) ? Effect.succeed(found.value) : Effect.andThen(connected.await, next),
  )
  return {
    machine,
    view: () => view,
    current: tried.whenOpen(Effect.map(open, Option.getOrUndefined)),
    next,
    retry: Effect.asVoid(retry.release),
    fork: (work) => Effect.asVoid(Effect.forkIn(work, scope)),
  }
})
