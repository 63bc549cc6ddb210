/** Requests and replies in both directions, as JSON lines. */
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberMap from "effect/FiberMap"
import * as Layer from "effect/Layer"
import * as Queue from "effect/Queue"
import * as Schema from "effect/Schema"
import * as Json from "../../domain/base/Json.ts"
import * as Protocol from "../../domain/claude/Protocol.ts"
import { Bridge, BridgeError } from "../Bridge.ts"
import * as Log from "../Log.ts"
import { Pipe } from "./Pipe.ts"

/** One program for each request of the bridge. */
export type Handlers<R> = {
  readonly [Method in Protocol.EngineMethod]: (
    params: Protocol.EngineParams<Method>,
  ) => Effect.Effect<Protocol.EngineResult<Method> | void, Error, R>
}

type Request = Extract<Protocol.Message, { readonly _tag: "Request" }>
type FromBridge = Extract<Protocol.Message, { readonly _tag: "Request" | "Cancel" }>

export class Connection extends Context.Service<
  Connection,
  {
    /** The session and its variables. The engine starts before the session exists, so this waits for a request. */
    readonly introduction: Effect.Effect<Protocol.EngineParams<"introduce">, Error>
    /** Runs each request in a fiber of its own, and interrupts it if the bridge cancels. */
    readonly serve: <R>(handlers: Handlers<R>) => Effect.Effect<never, never, R>
    /** Ends when the bridge has closed the pipe. */
    readonly awaitClose: Effect.Effect<void>
  }
>()("watchdeck/Connection") {}

/** The id of the request that this fiber serves. */
const ServedRequest = Context.Reference<number | undefined>("watchdeck/ServedRequest", {
  defaultValue: () => undefined,
})

/** Schema's own message would quote the value, which may hold a secret. */
const decode = <A>(schema: Schema.Decoder<A>, value: unknown, what: string): Effect.Effect<A, Error> =>
  Effect.mapError(
    Schema.decodeUnknownEffect(schema)(value),
    () => new Cause.IllegalArgumentError(`The bridge sent ${what} in an unknown shape. Restart the session.`),
  )

const handle = <R, Method extends Protocol.EngineMethod>(handlers: Handlers<R>, method: Method, params: unknown) =>
  Effect.flatMap(decode(Protocol.engineParams[method], params, `"${method}"`), handlers[method])

export const layer: Layer.Layer<Connection | Bridge, never, Pipe> = Layer.effectContext(
  Effect.gen(function* () {
    const [pipe, context] = [yield* Pipe, yield* Effect.context()]
    const incoming = yield* Queue.unbounded<FromBridge>()
    const closed = yield* Deferred.make<void>()
    const openCalls = new Map<number, Deferred.Deferred<unknown, string>>()
    let lastId = 0

    const send = (message: Protocol.Message): Effect.Effect<void> => pipe.write(Protocol.encode(message))

    const receive = (line: string): void => {
      const message = Json.decode(Protocol.Message, line)
      if (message === undefined) Effect.runForkWith(context)(Effect.logWarning("The bridge sent an invalid message."))
      else if (message._tag === "Request" || message._tag === "Cancel") Queue.offerUnsafe(incoming, message)
      else {
        const reply = openCalls.get(message.id)
        if (reply)
          Deferred.doneUnsafe(
            reply,
            message._tag === "Reply" ? Exit.succeed(message.result) : Exit.fail(message.message),
          )
      }
    }

    const call: Bridge["Service"]["call"] = Effect.fnUntraced(function* (method, params) {
      const id = ++lastId
      const reply = yield* Deferred.make<unknown, string>()
      // A question must be asked by the hook that waits for it, or the host ends that hook after 20 minutes.
      const within = method === "ask" ? yield* ServedRequest : undefined
      if (yield* Deferred.isDone(closed)) return yield* Effect.interrupt
      openCalls.set(id, reply)
      yield* send({ _tag: "Request", id, method, params, ...(within !== undefined && { within }) })
      return yield* Deferred.await(reply).pipe(
        Effect.onInterrupt(() => send({ _tag: "Cancel", id })),
        Effect.ensuring(Effect.sync(() => openCalls.delete(id))),
        Effect.flatMap((result) =>
          Effect.mapError(decode(Protocol.hostResults[method], result, "a result"), ({ message }) => message),
        ),
        Effect.mapError((reason) => new BridgeError({ method, reason })),
      )
    })

    const respond = <R>(handlers: Handlers<R>, { id, method, params }: Request): Effect.Effect<void, never, R> => {
      const work: Effect.Effect<unknown, Error, R> = Protocol.isEngineMethod(method)
        ? handle(handlers, method, params)
        : Effect.fail(new Cause.IllegalArgumentError(`The engine has no method "${method}". Restart the session.`))
      return work.pipe(
        Effect.provideService(ServedRequest, id),
        Effect.flatMap((result) =>
          id === undefined ? Effect.void : send({ _tag: "Reply", id, result: result ?? null }),
        ),
        Effect.catchCause((cause) =>
          Effect.andThen(
            Effect.logError(`The engine failed on "${method}".`, cause),
            id === undefined
              ? Effect.void
              : send({ _tag: "Failure", id, message: "`watchdeck doctor` shows the cause." }),
          ),
        ),
      )
    }

    const serve = Effect.fnUntraced(function* <R>(handlers: Handlers<R>) {
      const fibers = yield* FiberMap.make<number | symbol>()
      const dispatch = (message: FromBridge): Effect.Effect<unknown, never, R> =>
        message._tag === "Request"
          ? FiberMap.run(fibers, message.id ?? Symbol(), respond(handlers, message))
          : Effect.forkChild(FiberMap.remove(fibers, message.id))
      return yield* Effect.forever(Effect.flatMap(Queue.take(incoming), dispatch))
    }, Effect.scoped)

    const variables = call("variables", null).pipe(Log.orElse("The session's process is unknown.", {}))
    const introduction: Connection["Service"]["introduction"] = Effect.flatMap(Queue.peek(incoming), (first) =>
      first._tag === "Request" && first.method === "introduce"
        ? decode(Protocol.engineParams.introduce, first.params, "its introduction")
        : Effect.all({ variables, session: call("session", null) }, { concurrency: 2 }),
    )

    yield* pipe
      .readLines(receive)
      .pipe(
        Effect.andThen(Deferred.succeed(closed, undefined)),
        Effect.andThen(Effect.suspend(() => Effect.forEach(openCalls.values(), Deferred.interrupt))),
        Effect.forkScoped,
      )

    return Context.make(Bridge, { call, notify: (method, params) => send({ _tag: "Request", method, params }) }).pipe(
      Context.add(Connection, {
        introduction,
        serve,
        awaitClose: Deferred.await(closed),
      }),
    )
  }),
)
