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

/** A context is a map whose keys know the type of their values. */
const slotFor = <A extends object>(_: Document<A>, path: string) =>
  Context.Service<{ readonly value: A | undefined }>(path)

export const layer = (port: Port): Layer.Layer<Session | SessionCache, never, State> =>
  Layer.effectContext(
    Effect.gen(function* () {
      const state = yield* State
      const writing = yield* Semaphore.make(1)
      const unsaved = new Map<string, object>()
      let documents = Context.empty()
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
        documents = Context.empty()
        unsaved.clear()
      }).pipe(writing.withPermits(1))

      const modify: Session["Service"]["modify"] = Effect.fnUntraced(function* (document, change) {
        const path = document.path(identity.id)
        const slot = slotFor(document, path)
        // After a reload of the mod, the disk has what memory lost.
        const stored = Context.getOrUndefined(documents, slot) ? undefined : yield* state.load(path, document.schema)
        const { value: current } = Context.getOrUndefined(documents, slot) ?? { value: stored }
        const [result, next = current] = change(current)
        documents = Context.add(documents, slot, { value: next })
        if (next !== undefined && next !== current) {
          if (!isFlushDue) port.after(WRITE_DELAY_MS, () => void Effect.runFork(flush))
          isFlushDue = true
          unsaved.set(path, next)
        }
        return result
      })

      const refresh = Effect.gen(function* () {
        const next = yield* identify(port)
        const before = identity.id
        identity = next
        if (next.id === before) return undefined
        yield* forget
        return before
      })

      return Context.make(Session, {
        identity: Effect.map(Effect.promise(port.cwd), (cwd) => ({ ...identity, cwd: Path.normalise(cwd) })),
        read: <A extends object>(document: Document<A>) => modify(document, (current) => [current, current]),
        modify,
        flush,
        forget,
        fault: Effect.sync(() => fault),
      }).pipe(Context.add(SessionCache, { refresh }))
    }),
  )
