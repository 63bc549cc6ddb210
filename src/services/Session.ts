/** The session that this process acts for, and the documents that it keeps between events. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Document from "../domain/session/Document.ts"
import type { Identity } from "../domain/session/Identity.ts"
import { State } from "./State.ts"

/** Documents are for display and bookkeeping: one that cannot be stored is forgotten, and nothing fails. */
export class Session extends Context.Service<
  Session,
  {
    /** In the mod, id and folder change over time: ask each time. */
    readonly identity: Effect.Effect<Identity>
    readonly read: <A extends object>(document: Document.Document<A>) => Effect.Effect<A | undefined>
    /** Atomic. `change` gives a result and the next value; the same value, or none, writes nothing. */
    readonly modify: <A extends object, B>(
      document: Document.Document<A>,
      change: (current: A | undefined) => readonly [B, A | undefined],
    ) => Effect.Effect<B>
    /** Puts every change on disk now. The mod otherwise waits a moment, to keep writes off a tool call's path. */
    readonly flush: Effect.Effect<void>
    /** Drops the changes that are not on disk yet, and waits for a write that is under way. */
    readonly forget: Effect.Effect<void>
    /** Why the last write failed, if it did. */
    readonly fault: Effect.Effect<string | undefined>
  }
>()("watchdeck/Session") {}

export const update = <A extends object>(
  document: Document.Document<A>,
  change: (current: A | undefined) => A | undefined,
): Effect.Effect<void, never, Session> =>
  Session.use((session) => session.modify(document, (current) => [undefined, change(current)]))

/** For a process that handles one event: every change goes to disk at once, under a lock. */
export const layerOnDisk = (identity: Identity): Layer.Layer<Session, never, State> =>
  Layer.effect(
    Session,
    Effect.gen(function* () {
      const state = yield* State
      let fault: string | undefined
      const noteFault = ({ message }: Error): void => void (fault = message)

      const read = <A extends object>({ path, schema }: Document.Document<A>) => state.load(path(identity.id), schema)

      const modify: Session["Service"]["modify"] = (document, change) =>
        state
          .locked(
            `${Document.folder(identity.id)}/documents`,
            Effect.gen(function* () {
              const current = yield* read(document)
              const [result, next] = change(current)
              if (next !== undefined && next !== current)
                yield* Effect.catch(state.save(document.path(identity.id), next), (error) =>
                  Effect.sync(() => noteFault(error)),
                )
              return result
            }),
          )
          .pipe(
            Effect.catch((error) => Effect.map(read(document), (current) => (noteFault(error), change(current)[0]))),
          )

      return {
        identity: Effect.succeed(identity),
        read,
        modify,
        flush: Effect.void,
        forget: Effect.void,
        fault: Effect.sync(() => fault),
      }
    }),
  )
