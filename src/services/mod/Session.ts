/** The mod lives as long as its session, so it keeps documents in memory and writes them a moment later. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import * as Semaphore from "effect/Semaphore"
import type { Port } from "../../../plugin/contract/Port.ts"
import * as Path from "../../domain/host/Path.ts"
import type { Document } from "../../domain/session/Document.ts"
import type { Identity } from "../../domain/session/Identity.ts"
import { Session } from "../Session.ts"
import { SessionCache } from "../SessionCache.ts"
import { State } from "../State.ts"

const WRITE_DELAY_MS = 200

const identify = (port: Port): Effect.Effect<Identity> =>
  Effect.promise(async () => {
    const [id, cwd, project, info] = await Promise.all([port.sessionId(), port.cwd(), port.project(), port.info()])
    return {
      id,
      cwd: Path.normalise(cwd),
      project: Path.normalise(project),
      transcript: info.transcriptPath,
      driver: "mod",
    }
  })

/** A map in which each document's value has that document's type. */
interface Memory {
  readonly has: (document: Document<object>) => boolean
  readonly get: <A extends object>(document: Document<A>) => A | undefined
  readonly set: <A extends object>(document: Document<A>, value: A | undefined) => unknown
  readonly clear: () => void
}

export const layer = (port: Port): Layer.Layer<Session | SessionCache, never, State> =>
  Layer.effectContext(
    Effect.gen(function* () {
      const state = yield* State
      const writing = yield* Semaphore.make(1)
      const unsaved = new Map<string, object>()
      const memory: Memory = new Map()
      let identity = yield* identify(port)
      let fault: string | undefined
      let isFlushDue = false

      /** What cannot be written stays, and is tried again with the next change. */
      const flush = Effect.gen(function* () {
        isFlushDue = false
        const faults: Array<string> = []
        for (const [path, document] of new Map(unsaved)) {
          const saved = yield* Effect.result(state.save(path, document))
          if (Result.isFailure(saved)) faults.push(saved.failure.message)
          else if (unsaved.get(path) === document) unsaved.delete(path)
        }
        fault = faults[0]
      }).pipe(writing.withPermits(1))

      const forget = Effect.sync(() => {
        memory.clear()
        unsaved.clear()
      }).pipe(writing.withPermits(1))

      /** Nothing runs between the look into memory and `use`. After a reload of the mod, the disk has what memory lost. */
      const recall = <A extends object, B>(document: Document<A>, use: (value: A | undefined) => B): Effect.Effect<B> =>
        Effect.suspend(() => {
          if (memory.has(document)) return Effect.succeed(use(memory.get(document)))
          const { id } = identity
          return Effect.flatMap(state.load(document.path(id), document.schema), (stored) => {
            if (id === identity.id && !memory.has(document)) memory.set(document, stored)
            return recall(document, use)
          })
        })

      const modify: Session["Service"]["modify"] = (document, change) =>
        recall(document, (current) => {
          const [result, next = current] = change(current)
          if (next === undefined || next === current) return result
          memory.set(document, next)
          unsaved.set(document.path(identity.id), next)
          if (!isFlushDue) port.after(WRITE_DELAY_MS, () => void Effect.runFork(flush))
          isFlushDue = true
          return result
        })

      const refresh = Effect.gen(function* () {
        const next = yield* identify(port)
        const before = identity.id
        identity = next
        if (next.id === before) return undefined
        // At once, since `forget` may have to wait for a write.
        memory.clear()
        yield* forget
        return before
      })

      return Context.make(Session, {
        identity: Effect.map(Effect.promise(port.cwd), (cwd) => ({ ...identity, cwd: Path.normalise(cwd) })),
        read: (document) => recall(document, (value) => value),
        modify,
        flush,
        forget,
        fault: Effect.sync(() => fault),
      }).pipe(Context.add(SessionCache, { refresh }))
    }),
  )
