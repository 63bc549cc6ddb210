/** The links to the user's machines. None is started until something needs it. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberHandle from "effect/FiberHandle"
import * as Layer from "effect/Layer"
import * as Queue from "effect/Queue"
import * as Result from "effect/Result"
import * as Schedule from "effect/Schedule"
import * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import * as Stream from "effect/Stream"
import * as Json from "../../domain/base/Json.ts"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import * as CallMessages from "../../domain/machines/CallMessages.ts"
import * as Machine from "../../domain/machines/Machine.ts"
import type { Operation } from "../../domain/machines/Operations.ts"
import * as Remote from "../../domain/machines/Remote.ts"
import type { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import type { Pipes } from "../../services/Pipes.ts"
import { Watcher } from "../../services/Watcher.ts"
import * as Call from "./Call.ts"
import * as Link from "./Link.ts"
import * as MachinesFile from "./MachinesFile.ts"

export class Machines extends Context.Service<
  Machines,
  {
    /** Reads the file again, and ends the links that it no longer has. A damaged file has no machines. */
    readonly configured: Effect.Effect<ReadonlyArray<Machine.Machine>>
    /** Starts the links to all machines, or to the one that is named. It does not wait for them. */
    readonly connect: (only?: string) => Effect.Effect<ReadonlyArray<Link.Link>>
    /** The same for all, and again whenever the file changes. */
    readonly follow: Effect.Effect<void>
    readonly started: () => ReadonlyArray<Link.Link>
    /** What was wrong with the file when it was last read. */
    readonly damage: () => ReadonlyArray<string>
    /** One for each link that has started. A damaged file shows as a link that is lost. */
    readonly views: () => ReadonlyArray<Remote.View>
    /** An element after the views have changed. It takes one consumer. */
    readonly changes: Stream.Stream<void>
    readonly call: <Input, Output>(
      machine: string,
      operation: Operation<Input, Output>,
      input: (offsetMs: number) => Input,
      /** Whether an action with this result has taken effect. */
      isApplied?: (output: Output) => boolean,
    ) => Effect.Effect<Call.Called<Output>, Call.CallError>
    /** Sentences that say what became of calls whose result was not known in time. It takes one consumer. */
    readonly lateResults: Stream.Stream<string>
  }
>()("watchdeck/Machines") {}

/** The pause after each change, so that changes on many machines are drawn once. */
const GATHER_MS = 20
/** Starting a process blocks this one for a moment, so keys are read between two starts. */
const STAGGER_MS = 5

export const layer: Layer.Layer<Machines, never, Environment | Files | Pipes | Watcher> = Layer.effect(
  Machines,
  Effect.gen(function* () {
    const provide = Effect.provideContext(yield* Effect.context<Environment | Files | Pipes>())
    const [scope, files, watcher, path] = [yield* Effect.scope, yield* Files, yield* Watcher, yield* MachinesFile.path]
    const [changed, lateResults] = [yield* Queue.sliding<void>(1), yield* Queue.sliding<string>(100)]
    const inTurn = (yield* Semaphore.make(1)).withPermits(1)
    const watching = yield* FiberHandle.make()
    const running = new Map<string, { readonly link: Link.Link; readonly scope: Scope.Closeable }>()
    let damage: string | undefined

    const report = (): void => void Queue.offerUnsafe(changed, undefined)
    const started = (): ReadonlyArray<Link.Link> => Array.from(running.values(), ({ link }) => link)

    const read = Effect.gen(function* () {
      const loaded = yield* Effect.result(MachinesFile.load)
      const machines = Result.getOrElse(loaded, () => [])
      const problem = Result.isFailure(loaded) ? Text.plain(loaded.failure.message) : undefined
      if (problem !== damage) report()
      damage = problem
      for (const [name, { link, scope }] of running) {
        if (machines.some((machine) => Json.isSame(machine, link.machine))) continue
        running.delete(name)
        yield* Scope.close(scope, Exit.void)
        report()
      }
      return machines
    })

    const start = Effect.fnUntraced(function* (machine: Machine.Machine) {
      const known = running.get(machine.name)
      if (known !== undefined) return known.link
      if (running.size > 0) yield* Effect.sleep(STAGGER_MS)
      const own = yield* Scope.fork(scope)
      const link = yield* Scope.provide(Link.make(machine, report), own)
      running.set(machine.name, { link, scope: own })
      report()
      return link
    })

    const connect = (only?: string): Effect.Effect<ReadonlyArray<Link.Link>> =>
      read.pipe(
        Effect.map((machines) => machines.filter(({ name }) => only === undefined || name === only)),
        Effect.flatMap(Effect.forEach(start)),
        inTurn,
        provide,
      )

    const watch = Stream.callback<string>((saves) =>
      watcher
        .watch(Path.parent(path), (file) => void (file === path && Queue.offerUnsafe(saves, file)))
        .pipe(Effect.andThen(Queue.end(saves))),
    ).pipe(
      // An editor may empty the file before it writes it.
      Stream.debounce(5 * GATHER_MS),
      Stream.runForEach(() => connect()),
    )
    const follow = Effect.gen(function* () {
      const folder = yield* files
        .stat(Path.parent(path))
        .pipe(Log.orElse("The config folder is not watched.", undefined))
      if (folder === undefined && running.size === 0 && damage === undefined) return
      if (folder !== undefined) yield* FiberHandle.run(watching, watch, { onlyIfMissing: true })
      yield* Effect.forkIn(connect(), scope)
    })

    const call: Machines["Service"]["call"] = Effect.fnUntraced(function* (machine, operation, input, isApplied) {
      const link = running.get(machine)?.link ?? (yield* connect(machine))[0]
      if (link === undefined) return yield* new Call.CallError({ message: CallMessages.unknownMachine(machine) })
      const { action = "request" } = operation
      const [yes, no] = [CallMessages.applied(action, machine), CallMessages.notApplied(action, machine)]
      return yield* Call.run(link, {
        operation,
        input,
        onLate: (result) =>
          Effect.match(result, {
            onSuccess: ({ output }) => ((isApplied?.(output) ?? true) ? yes : no),
            onFailure: ({ isUncertain, message }) => (isUncertain ? message : no),
          }).pipe(
            Effect.flatMap((text) => Queue.offer(lateResults, text)),
            Effect.asVoid,
          ),
      })
    })

    return {
      configured: provide(inTurn(read)),
      connect,
      follow,
      started,
      damage: () => (damage === undefined ? [] : [damage]),
      views: () =>
        damage === undefined
          ? started().map(({ view }) => view())
          : [Remote.lost(Remote.connecting(Machine.FILE), { message: damage }, 0)],
      changes: Stream.fromEffectSchedule(Queue.take(changed), Schedule.spaced(GATHER_MS)),
      call,
      lateResults: Stream.fromQueue(lateResults),
    }
  }),
)
