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

export const identity: Effect.Effect<Identity, never, Session> = Session.use((session) => session.identity)

export const read = <A extends object>(document: Document.Document<A>): Effect.Effect<A | undefined, never, Session> =>
  Session.use((session) => session.read(document))

export const modify = <A extends object, B>(
  document: Document.Document<A>,
  change: (current: A | undefined) => readonly [B, A | undefined],
): Effect.Effect<B, never, Session> => Session.use((session) => session.modify(document, change))

export const update = <A extends object>(
  document: Document.Document<A>,
  change: (current: A | undefined) => A | undefined,
): Effect.Effect<void, never, Session> => modify(document, (current) => [undefined, change(current)])

/** For a process that handles one event: every change goes to disk at once, under a lock. */
export const onDisk = (own: Identity): Effect.Effect<Session["Service"], never, State> =>
  State.useSync((state) => {
    let fault: string | undefined
    const noteFault = ({ message }: Error) => Effect.sync(() => void (fault = message))

    const load = <A extends object>({ path, schema }: Document.Document<A>) => state.load(path(own.id), schema)

    const store: Session["Service"]["modify"] = (document, change) =>
      Effect.flatMap(load(document), (current) => {
        const [result, next = current] = change(current)
        return next === undefined || next === current
          ? Effect.succeed(result)
          : state.save(document.path(own.id), next).pipe(Effect.catch(noteFault), Effect.as(result))
      })

    return {
      identity: Effect.succeed(own),
      read: load,
      modify: (document, change) =>
        Effect.catch(state.locked(`${Document.folder(own.id)}/documents`, store(document, change)), (error) =>
          noteFault(error).pipe(
            Effect.andThen(load(document)),
            Effect.map((current) => change(current)[0]),
          ),
        ),
      flush: Effect.void,
      forget: Effect.void,
      fault: Effect.sync(() => fault),
    }
  })

export const layerOnDisk = (own: Identity): Layer.Layer<Session, never, State> => Layer.effect(Session, onDisk(own))
