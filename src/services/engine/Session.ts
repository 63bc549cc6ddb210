/** The engine lives as long as its session, so it keeps documents in memory and writes them a moment later. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Layer from "effect/Layer"
import * as Ref from "effect/Ref"
import * as Result from "effect/Result"
import * as Semaphore from "effect/Semaphore"
import * as Path from "../../domain/base/Path.ts"
import type { Identity } from "../../domain/claude/Identity.ts"
import type { HostResult } from "../../domain/claude/Protocol.ts"
import type { SessionDocument } from "../../domain/sessions/SessionDocument.ts"
import { Bridge, type BridgeError } from "../Bridge.ts"
import type { Environment } from "../Environment.ts"
import { HostState } from "../HostState.ts"
import type { Processes } from "../Processes.ts"
import { CallFolder, claimId, Session } from "../Session.ts"
import { State } from "../State.ts"

const WRITE_DELAY_MS = 200

/** A map in which each document's value has that document's type. */
interface Memory {
  readonly has: (document: SessionDocument<object>) => boolean
  readonly get: <A extends object>(document: SessionDocument<A>) => A | undefined
  readonly set: <A extends object>(document: SessionDocument<A>, value: A | undefined) => unknown
  readonly clear: () => void
}

type Told = HostResult<"session">

const identityOf = (id: string, { cwd, project, transcript }: Told): Identity => ({
  id,
  cwd: Path.normalise(cwd),
  project: Path.normalise(project),
  transcript,
  driver: "mod",
})

export const layer = (first: Told): Layer.Layer<Session | HostState, never, Bridge | Environment | Processes | State> =>
  Layer.effectContext(
    Effect.gen(function* () {
      const [bridge, state] = [yield* Bridge, yield* State]
      const context = yield* Effect.context<Environment | Processes | State>()
      const claim = (id: string): Effect.Effect<string> => Effect.provideContext(claimId(id), context)
      const current = yield* Ref.make({ told: first, identity: identityOf(yield* claim(first.id), first) })
      const fault = yield* Ref.make<string | undefined>(undefined)
      const writing = yield* Semaphore.make(1)
      const hasChanges = yield* Latch.make()
      const unsaved = new Map<string, object>()
      const memory: Memory = new Map()
      const ownId = (): string => Ref.getUnsafe(current).identity.id

      /** What cannot be written stays in memory, and is tried again with the next change. */
      const write = Effect.fnUntraced(function* (isWanted: (path: string) => boolean) {
        const faults: Array<string> = []
        for (const [path, document] of [...unsaved].filter(([name]) => isWanted(name))) {
          const saved = yield* Effect.result(state.save(path, document))
          if (Result.isFailure(saved)) faults.push(saved.failure.message)
          else if (unsaved.get(path) === document) unsaved.delete(path)
        }
        if (faults[0] !== undefined) yield* Effect.logWarning("The session's state was not saved.", faults[0])
        // A write that left other documents unsaved does not show that an earlier fault is over.
        if (faults.length > 0 || unsaved.size === 0) yield* Ref.set(fault, faults[0])
      })

      const inTurn = (work: Effect.Effect<void>): Effect.Effect<void> =>
        writing.withPermits(1)(Effect.uninterruptible(work))
      const flush = inTurn(
        Effect.andThen(
          hasChanges.close,
          write(() => true),
        ),
      )

      const forget = Effect.suspend(() => {
        memory.clear()
        unsaved.clear()
        return writing.withPermits(1)(Effect.void)
      })

      /** No other fiber runs between the lookup and `use`. A new engine reads what the previous one wrote to disk. */
      const recall = <A extends object, B>(
        document: SessionDocument<A>,
        use: (value: A | undefined) => B,
      ): Effect.Effect<B> =>
        Effect.suspend(() => {
          if (memory.has(document)) return Effect.succeed(use(memory.get(document)))
          const id = ownId()
          return Effect.flatMap(state.load(document.path(id), document.schema), (stored) => {
            if (id === ownId() && !memory.has(document)) memory.set(document, stored)
            return recall(document, use)
          })
        })

      const modify: Session["Service"]["modify"] = (document, change) =>
        recall(document, (before) => {
          const [result, next = before] = change(before)
          if (next === undefined || next === before) return result
          memory.set(document, next)
          unsaved.set(document.path(ownId()), next)
          hasChanges.openUnsafe()
          return result
        })

      const refresh: Effect.Effect<string | undefined, BridgeError> = Effect.gen(function* () {
        const [before, told] = [yield* Ref.get(current), yield* bridge.call("session", null)]
        const isSame = told.id === before.told.id
        yield* Ref.set(current, {
          told,
          identity: identityOf(isSame ? before.identity.id : yield* claim(told.id), told),
        })
        return isSame ? undefined : yield* Effect.as(forget, before.identity.id)
      })

      yield* Effect.addFinalizer(() => flush)
      yield* hasChanges.await.pipe(
        Effect.andThen(Effect.delay(flush, WRITE_DELAY_MS)),
        Effect.forever,
        Effect.forkScoped,
      )

      return Context.make(Session, {
        identity: Effect.zipWith(Ref.get(current), CallFolder, ({ identity }, cwd) =>
          cwd === undefined ? identity : { ...identity, cwd: Path.normalise(cwd) },
        ),
        read: (document) => recall(document, (value) => value),
        modify,
        flush,
        flushOnly: (document) => inTurn(write((path) => path === document.path(ownId()))),
        forget,
        fault: Ref.get(fault),
      }).pipe(
        Context.add(HostState, { refresh, isAttended: Effect.map(Ref.get(current), ({ told }) => told.isAttended) }),
      )
    }),
  )
