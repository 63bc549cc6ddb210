/** One run of ssh, with `watchdeck serve` at its other end. */
import * as Clock from "effect/Clock"
import * as Data from "effect/Data"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as ClockOffset from "../../domain/machines/ClockOffset.ts"
import * as Framing from "../../domain/machines/Framing.ts"
import type { Machine } from "../../domain/machines/Machine.ts"
import * as Mirror from "../../domain/machines/Mirror.ts"
import * as Pacing from "../../domain/machines/Pacing.ts"
import * as Problem from "../../domain/machines/Problem.ts"
import * as Protocol from "../../domain/machines/Protocol.ts"
import * as Remote from "../../domain/machines/Remote.ts"
import * as Ssh from "../../domain/machines/Ssh.ts"
import type { Row, SessionList } from "../../domain/sessions/SessionList.ts"
import { Pipes } from "../../services/Pipes.ts"
import * as Messages from "./Messages.ts"

/** The connection ended before the reply came. */
export class Cut extends Data.TaggedError("Cut") {}

export type Question = Extract<Protocol.FromClient, { readonly _tag: "Call" | "Settle" }>

export interface Connection {
  /** Of the other side's watchdeck. */
  readonly version: string
  /** Its sessions, with addresses for ids and with this machine's times. */
  readonly list: () => SessionList
  readonly offsetMs: () => number
  readonly heardAt: () => number
  readonly ask: (question: Question) => Effect.Effect<Protocol.Reply, Cut>
  readonly isOpen: () => boolean
  /** Waits for its end, and says why. */
  readonly ended: Effect.Effect<Problem.Problem>
}

/** Returns once the first list of sessions has come. `onChange` is called after each later one. */
export const open = Effect.fnUntraced(function* (
  machine: Machine,
  onChange: () => void = () => {},
): Effect.fn.Return<Connection, Problem.Problem, Pipes | Scope.Scope> {
  const ssh = yield* Pipes.use((pipes) => pipes.open(Ssh.serve(machine), { env: Ssh.WITHOUT_PROMPTS })).pipe(
    Effect.mapError(({ reason }) => (reason === "is not installed" ? Problem.noSsh : Problem.cannotStart)),
  )
  const [listed, ended] = [yield* Deferred.make<void>(), yield* Deferred.make<Problem.Problem>()]
  const waiting = new Map<string, Deferred.Deferred<Protocol.Reply>>()
  let hello: Protocol.Hello | undefined
  let [mirror, list, offsetMs, heardAt, missedPings] = [Mirror.EMPTY, Remote.NO_SESSIONS, 0, 0, 0]
  // A row that has not changed stays the same object, which spares the deck from looking at it again.
  let converted = new WeakMap<Row, Row>()
  let owed = 0

  const send = (message: Protocol.FromClient): Effect.Effect<void> => ssh.write(Framing.encode(message))
  const ping = Effect.flatMap(Clock.currentTimeMillis, (sentAt) => send({ _tag: "Ping", sentAt }))

  const convert = (sent: Row): Row => {
    const row = converted.get(sent) ?? Remote.row(sent, machine.name, offsetMs)
    converted.set(sent, row)
    return row
  }
  const publish = Effect.sync(() => {
    const sent = Mirror.list(mirror)
    const changed = sent.rows.filter((row) => !converted.has(row))
    list = { ...sent, rows: sent.rows.map(convert) }
    const isFirst = Deferred.doneUnsafe(listed, Effect.void)
    if (isFirst) return
    owed += Pacing.costOfChanging(changed)
    onChange()
  })

  // Nothing is sent before the greeting, because a login script might read it.
  const greet = Effect.fnUntraced(function* (greeting: Protocol.Hello) {
    const mismatch = Protocol.mismatch(machine, greeting)
    if (mismatch !== undefined) return yield* mismatch
    hello = greeting
    yield* Effect.andThen(ping, send({ _tag: "Watch" }))
  })

  const onMessage = Effect.fnUntraced(function* (message: Protocol.FromServer) {
    if (hello === undefined) return yield* message._tag === "Hello" ? greet(message) : Problem.garbled
    switch (message._tag) {
      case "Hello":
        return yield* Problem.garbled
      case "Pong": {
        const measured = ClockOffset.update(offsetMs, { ...message, receivedAt: heardAt })
        if (measured === offsetMs) return
        offsetMs = measured
        converted = new WeakMap()
        return yield* Deferred.isDoneUnsafe(listed) ? publish : Effect.void
      }
      case "Changed":
        mirror = yield* Effect.fromResult(Mirror.apply(mirror, message))
        return yield* message.isLast ? publish : Effect.void
      case "Replied": {
        const caller = waiting.get(message.id)
        if (caller !== undefined) yield* Deferred.succeed(caller, message.reply)
      }
    }
  })

  const onHeard = (now: number): void => {
    heardAt = now
    missedPings = 0
  }
  const laterCost = (): number => {
    const cost = owed
    owed = 0
    return cost
  }
  const listen = Messages.read(ssh, Protocol.FromServer, { onHeard, onMessage, laterCost }).pipe(
    Effect.andThen(ssh.exit),
    Effect.raceFirst(Effect.tap(ssh.exit, () => Effect.sleep(Pacing.LAST_WORDS_MS))),
    Effect.map((exit) => Problem.ofExit(machine, exit, hello !== undefined)),
    Effect.catch(Effect.succeed),
  )

  const checkPulse = Effect.gen(function* () {
    if ((yield* Effect.timeoutOption(Deferred.await(listed), Pacing.CONNECT_MS))._tag === "None")
      return Problem.noGreeting
    while (true) {
      const before = yield* Clock.currentTimeMillis
      yield* Effect.sleep(Pacing.untilPing(before))
      if (missedPings >= Pacing.MISSED_PINGS) return Problem.silent
      // Few connections outlast a sleep of this machine, so one ping then decides.
      const hasSlept = Pacing.hasSlept(Pacing.PING_MS, (yield* Clock.currentTimeMillis) - before)
      missedPings = hasSlept ? Pacing.MISSED_PINGS : missedPings + 1
      yield* ping
    }
  })

  yield* Effect.addFinalizer(() => Deferred.succeed(ended, Problem.closed))
  yield* Effect.forkScoped(Deferred.into(Effect.raceFirst(listen, checkPulse), ended))
  yield* Effect.raceFirst(Deferred.await(listed), Effect.flatMap(Deferred.await(ended), Effect.fail))

  const ask = Effect.fnUntraced(function* (question: Question) {
    const { id } = question
    const reply = yield* Deferred.make<Protocol.Reply>()
    waiting.set(id, reply)
    yield* send(question)
    return yield* Deferred.await(reply).pipe(
      Effect.raceFirst(Effect.andThen(Deferred.await(ended), Effect.fail(new Cut()))),
      Effect.onInterrupt(() => send({ _tag: "Cancel", id })),
      Effect.ensuring(Effect.sync(() => waiting.delete(id))),
    )
  })

  return {
    version: Problem.quote(hello?.version ?? ""),
    list: () => list,
    offsetMs: () => offsetMs,
    heardAt: () => heardAt,
    ask,
    isOpen: () => !Deferred.isDoneUnsafe(ended),
    ended: Deferred.await(ended),
  }
})

export interface Checked {
  readonly version: string
  readonly sessions: number
}

/** Connects once, and hangs up. */
export const check = (machine: Machine): Effect.Effect<Checked, Problem.Problem, Pipes> =>
  Effect.scoped(Effect.map(open(machine), ({ version, list }) => ({ version, sessions: list().rows.length })))
