/** Requests to the engine. One that dies or hangs fails its open requests, and the next event starts a new one. */
import { type Child, start } from "./child.ts"
import { host } from "./host.ts"
import type { EngineMethods, Message, SessionEvent } from "./protocol.d.ts"

/** A hang is detected by counting timer rounds, not by the clock, so that a machine's sleep does not look like one. */
const ROUND_MS = 500
const LATE_ROUNDS = 2
const PING_ROUNDS = 6
const HANG_ROUNDS = 30
/** The delay before the next start, by the number of failures in a row. */
const BACK_OFF_MS = [0, 0, 250, 1000, 2000, 4000, 10_000]
const LONGEST_WAIT_MS = 4000
/** After an engine has run for this long, failures are counted from the start again. */
const STEADY_MS = 20_000
/** After more failures in a row, only an event starts the next engine. */
const UNASKED_STARTS = 3
const RESTART_MS = 1000
const SHIELD_METHODS = ["mask", "isClean"]

type Incoming = Message | { readonly _tag: "Late" }

interface Engine {
  readonly child: Child
  readonly waiting: Map<number, { rounds: number; readonly deliver: (message: Incoming) => void }>
  /** The engine's own requests that are being carried out. */
  readonly running: Map<number, AbortController>
  silentRounds: number
}

let engine: Engine | undefined
let failure = { cause: "", count: 0, retryAt: 0, isReported: false }
let serial = 0
let notes: Array<Message> = []
let isRoundDue = false
let isKeptRunning = false

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

async function serve(from: Engine, { id = -1, method, params }: Message & { _tag: "Request" }): Promise<void> {
  const controller = new AbortController()
  if (id >= 0) from.running.set(id, controller)
  const reply = await host.methods[method as "draft"](params as null, controller.signal).then(
    (result): Message => ({ _tag: "Reply", id, result: result ?? null }),
    (error): Message => ({ _tag: "Failure", id, message: causeOf(error) }),
  )
  if (from.running.delete(id) && from === engine) from.child.send([reply])
}

function receive(from: Engine, message: Message): void {
  from.silentRounds = 0
  failure.isReported = false
  if (message._tag === "Cancel") return from.running.get(message.id)?.abort()
  const waiter = from.waiting.get((message._tag === "Request" ? message.within : message.id) ?? -1)
  if (waiter !== undefined) waiter.deliver(message)
  else if (message._tag === "Request") void serve(from, message)
}

/** The running engine, or a new one. Throws if the back-off would keep a hook waiting for long. */
export function connect(): Engine {
  if (engine !== undefined) return engine
  const delayMs = Math.max(0, failure.retryAt - Date.now())
  if (delayMs > LONGEST_WAIT_MS) throw new Error(failure.cause)
  const steadyAt = Date.now() + delayMs + STEADY_MS
  const onEnd = (cause: string, isQuiet = false): void => {
    if (engine !== started) return
    engine = undefined
    if (!failure.isReported && !isQuiet) host.report(`watchdeck failed: ${cause}`)
    const count = Date.now() > steadyAt ? 1 : failure.count + 1
    failure = { cause, count, retryAt: Date.now() + (BACK_OFF_MS[count] ?? 30_000), isReported: true }
    for (const controller of started.running.values()) controller.abort()
    for (const [id, { deliver }] of started.waiting) deliver({ _tag: "Failure", id, message: cause })
    if (isKeptRunning && !isQuiet && count <= UNASKED_STARTS) host.after(RESTART_MS, restart)
  }
  const child = start(delayMs, (message) => receive(started, message), onEnd)
  const started: Engine = { child, waiting: new Map(), running: new Map(), silentRounds: 0 }
  if (failure.count > 0) notes.unshift({ _tag: "Request", method: "recover", params: failure.cause })
  return (engine = started)
}

function restart(): void {
  if (isKeptRunning && engine === undefined) note({ _tag: "Tick" }, true)
}

/** An idle session has no event that would start a new engine, but needs one to hear a prompt from outside. */
export const keepRunning = (isWanted: boolean): void => void (isKeptRunning = isWanted)

export const whenSent = (): Promise<unknown> | undefined => engine?.child.whenSent()

export const isRunning = (): boolean => engine !== undefined

/** False while a back-off lasts. Only a tool call waits for it to pass. */
export const isAvailable = (): boolean => engine !== undefined || Date.now() >= failure.retryAt

function send({ child }: Engine, ...messages: ReadonlyArray<Message>): void {
  // Masking depends on no event, so it need not wait for the features to see them.
  const canOvertake = messages.some((message) => message._tag === "Request" && SHIELD_METHODS.includes(message.method))
  child.send(canOvertake ? [...messages, ...notes] : [...notes, ...messages])
  notes = []
}

function round(): void {
  isRoundDue = false
  if (notes.length > 0 && isAvailable()) send(connect())
  else if (notes.length > 0) scheduleRound()
  if (engine === undefined || engine.waiting.size === 0) return
  for (const waiter of engine.waiting.values()) if (++waiter.rounds === LATE_ROUNDS) waiter.deliver({ _tag: "Late" })
  if (++engine.silentRounds === PING_ROUNDS)
    send(engine, { _tag: "Request", id: ++serial, method: "ping", params: null })
  if (engine.silentRounds < HANG_ROUNDS) scheduleRound()
  else engine.child.stop(`its engine did not answer for ${(HANG_ROUNDS * ROUND_MS) / 1000} seconds.`)
}

function scheduleRound(): void {
  if (!isRoundDue) host.after(ROUND_MS, round)
  isRoundDue = true
}

/** Goes with the next message. */
export function introduce(params: EngineMethods["introduce"][0]): void {
  notes.unshift({ _tag: "Request", method: "introduce", params })
}

/** Reports an event without waiting. Each send is costly, so one that `canWait` goes with the next message or round. */
export function note(event: SessionEvent, canWait = false): void {
  notes.push({ _tag: "Request", method: "observe", params: event })
  if (canWait || !isAvailable()) scheduleRound()
  else send(connect())
}

export async function request<Method extends keyof EngineMethods>(
  method: Method,
  params: EngineMethods[Method][0],
  signal?: AbortSignal,
): Promise<EngineMethods[Method][1]> {
  const from = connect()
  const id = ++serial
  const inbox: Array<Incoming> = []
  let wake = (): void => {}
  let finish = (): void => {}
  const deliver = (message: Incoming): void => (inbox.push(message), wake())
  const cancel = (): void => {
    if (from === engine) send(from, { _tag: "Cancel", id })
    deliver({ _tag: "Failure", id, message: "it was interrupted." })
  }
  from.waiting.set(id, { rounds: 0, deliver })
  send(from, { _tag: "Request", id, method, params })
  scheduleRound()
  if (signal?.aborted) cancel()
  signal?.addEventListener("abort", cancel)
  try {
    // This loop runs inside the hook, so the host counts the calls that it makes as the hook's.
    for (;;) {
      const message = inbox.shift()
      if (message === undefined) await new Promise<void>((resolve) => (wake = resolve))
      else if (message._tag === "Reply") return message.result as EngineMethods[Method][1]
      else if (message._tag === "Failure") throw new Error(message.message)
      else if (message._tag === "Request") void serve(from, message)
      // Pausing the hook's time limit starts a process, and a resumed session asks `isClean` for all its attachments at once.
      else if (method !== "isClean") from.child.pauseBudget(new Promise<void>((resolve) => (finish = resolve)))
    }
  } finally {
    from.waiting.delete(id)
    signal?.removeEventListener("abort", cancel)
    finish()
  }
}

/** For a request that is safe to repeat: if the engine dies under it, a new one gets it once more. */
export const requestTwice: typeof request = (method, params, signal) =>
  request(method, params, signal).catch((error) =>
    signal?.aborted ? Promise.reject(error) : request(method, params, signal),
  )

/** For a request that the session can do without. The failure has been reported where it happened. */
export async function tryRequest<Method extends keyof EngineMethods>(
  method: Method,
  params: EngineMethods[Method][0],
): Promise<EngineMethods[Method][1] | undefined> {
  return isAvailable() ? request(method, params).catch(() => undefined) : undefined
}
