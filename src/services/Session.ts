/** The session that this process acts for, and the documents that it keeps between events. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Liveness from "../domain/base/Liveness.ts"
import { type Identity, secondId } from "../domain/claude/Identity.ts"
import * as Beacon from "../domain/sessions/Beacon.ts"
import * as SessionDocument from "../domain/sessions/SessionDocument.ts"
import { Environment } from "./Environment.ts"
import { Processes } from "./Processes.ts"
import { State } from "./State.ts"

/** Documents are for display and bookkeeping: one that cannot be stored is forgotten, and nothing fails. */
export class Session extends Context.Service<
  Session,
  {
    /** In the engine, id and folder change over time: ask each time. */
    readonly identity: Effect.Effect<Identity>
    readonly read: <A extends object>(document: SessionDocument.SessionDocument<A>) => Effect.Effect<A | undefined>
    /** Atomic. `change` gives a result and the next value; the same value, or none, writes nothing. */
    readonly modify: <A extends object, B>(
      document: SessionDocument.SessionDocument<A>,
      change: (current: A | undefined) => readonly [B, A | undefined],
    ) => Effect.Effect<B>
    /** Puts every change on disk now. The engine otherwise waits a moment, to keep writes off a tool call's path. */
    readonly flush: Effect.Effect<void>
    /** The same for one document. */
    readonly flushOnly: (document: SessionDocument.SessionDocument<object>) => Effect.Effect<void>
    /** Drops the changes that are not on disk yet, and waits for a write that is under way. */
    readonly forget: Effect.Effect<void>
    /** Why the last write failed, if it did. */
    readonly fault: Effect.Effect<string | undefined>
  }
>()("watchdeck/Session") {}

/** The folder of the tool call that this fiber handles, where the host has named one. */
export const CallFolder: Context.Reference<string | undefined> = Context.Reference("watchdeck/CallFolder", {
  defaultValue: (): string | undefined => undefined,
})

/** The id under which this process keeps its beacon and documents: the host's, unless another live process has it. */
export const claimId = Effect.fnUntraced(function* (
  id: string,
): Effect.fn.Return<string, never, Environment | Processes | State> {
  const pid = Beacon.toPid((yield* Environment).variables.CLAUDE_PID)
  if (pid === null) return id
  const [state, processes] = [yield* State, yield* Processes]
  const beaconOf = (session: string) => state.load(Beacon.document.path(session), Beacon.Beacon)
  const holder = yield* beaconOf(id)
  if (holder?.pid === pid) return id
  const second = secondId(id, pid)
  if ((yield* beaconOf(second)) !== undefined) return second
  if (!holder?.pid || !Liveness.isHere(yield* processes.machine, holder.pidSpace)) return id
  const found = (yield* processes.probe([holder.pid])).get(holder.pid) ?? Liveness.unknown
  return Liveness.ofProcess(found, holder.processStart)._tag === "Dead" ? id : second
})

export const identity: Effect.Effect<Identity, never, Session> = Session.use((session) => session.identity)

export const read = <A extends object>(
  document: SessionDocument.SessionDocument<A>,
): Effect.Effect<A | undefined, never, Session> => Session.use((session) => session.read(document))

export const modify = <A extends object, B>(
  document: SessionDocument.SessionDocument<A>,
  change: (current: A | undefined) => readonly [B, A | undefined],
): Effect.Effect<B, never, Session> => Session.use((session) => session.modify(document, change))

export const update = <A extends object>(
  document: SessionDocument.SessionDocument<A>,
  change: (current: A | undefined) => A | undefined,
): Effect.Effect<void, never, Session> => modify(document, (current) => [undefined, change(current)])

/** For a process that handles one event: every change goes to disk at once, under a lock. */
const onDisk = (own: Identity): Effect.Effect<Session["Service"], never, State> =>
  State.useSync((state) => {
    let fault: string | undefined
    const noteFault = ({ message }: Error) =>
      Effect.suspend(() => Effect.logWarning("The session's state was not saved.", (fault = message)))

    const load = <A extends object>({ path, schema }: SessionDocument.SessionDocument<A>) =>
      state.load(path(own.id), schema)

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
        Effect.catch(state.locked(`${SessionDocument.folder(own.id)}/documents`, store(document, change)), (error) =>
          noteFault(error).pipe(
            Effect.andThen(load(document)),
            Effect.map((current) => change(current)[0]),
          ),
        ),
      flush: Effect.void,
      flushOnly: () => Effect.void,
      forget: Effect.void,
      fault: Effect.sync(() => fault),
    }
  })

export const layerOnDisk = (own: Identity): Layer.Layer<Session, never, State> => Layer.effect(Session, onDisk(own))

/** For a process that Claude Code has started, which knows only the host's id of the session. */
export const layerClaimed = (own: Identity): Layer.Layer<Session, never, Environment | Processes | State> =>
  Layer.effect(
    Session,
    Effect.flatMap(claimId(own.id), (id) => onDisk({ ...own, id })),
  )
