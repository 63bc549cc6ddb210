/**
 * Hands the host a prompt from outside, once. A prompt in the host's own queue would survive `/clear` and reach the
 * next conversation, so the host gets one only at a moment when it takes it straight away.
 */
import type { Entry, HostMethods, TurnEnded } from "./protocol.d.ts"

export interface TurnCalls {
  readonly session: () => Promise<string>
  readonly status: () => Promise<string | undefined>
  /** Resolves as the prompt enters, or with the host's reason for dropping it. */
  readonly submit: (text: string, joins: boolean) => Promise<string | undefined>
  readonly abort: (turn: string) => Promise<void>
  readonly stopTask: (task: string) => Promise<unknown>
  readonly sleep: (ms: number) => Promise<void>
}

type Outcome = { readonly result?: unknown }
type Offer = HostMethods["prompt"][0]

/** After a turn, the host looks idle for a moment before it runs what the user typed meanwhile. */
const SETTLE_MS = 300
const STOP_MS = 3000
const REMEMBERED = 200

/** `load` differs each time the mod is loaded. */
export function trackTurns(calls: TurnCalls, load: string) {
  const entries = new Map<string, Promise<Entry>>()
  const endings = new Map<string, Promise<TurnEnded>>()
  const inHostQueue = new Set<Offer>()
  const overtaken = new WeakSet<Offer>()
  const running = new Set<Promise<Outcome | undefined>>()
  const waking: Array<() => void> = []
  const ending: Array<(ended: TurnEnded) => void> = []
  /** Null between turns, and undefined until this load of the mod has seen one. */
  let turn: string | null | undefined
  let changes = 0
  let settledAt = -1

  const wake = (): void => waking.splice(0).forEach((resume) => resume())

  async function isFree(): Promise<boolean> {
    const status = await calls.status()
    // A background agent keeps the session busy between its turns.
    return !turn && (status === "idle" || (status === "busy" && turn === null))
  }

  async function hasOpening({ joins }: Offer): Promise<boolean> {
    if (joins) {
      const joined = turn
      const mustWait = (): boolean => Boolean(joined) && turn === joined && running.size === 0
      if (mustWait()) await new Promise<void>((resume) => waking.push(resume))
      return Boolean(joined) && turn === joined
    }
    return (await isFree()) && changes === settledAt
  }

  /** This comes before the offer, because a pending reload of the mod also happens just after a turn. */
  async function settle(): Promise<boolean> {
    const before = changes
    if (!(await isFree())) return false
    await calls.sleep(SETTLE_MS)
    settledAt = before
    return (await isFree()) && changes === before
  }

  async function enter(offer: Offer): Promise<Entry> {
    if (!(await hasOpening(offer)) || (await calls.session()) !== offer.session) return { _tag: "Busy" }
    inHostQueue.add(offer)
    const reason = await calls.submit(offer.text, offer.joins).finally(() => inHostQueue.delete(offer))
    if (overtaken.has(offer)) return { _tag: "Dropped", reason: "the conversation changed before the prompt ran." }
    if (reason !== undefined) return { _tag: "Dropped", reason }
    endings.set(offer.id, new Promise((resolve) => ending.push(resolve)))
    return { _tag: "Entered" }
  }

  /** Unlike Esc, the host's abort moves a running shell command to the background, where it would go on. */
  async function abort(): Promise<void> {
    if (!turn) return
    const cut = [...running]
    await calls.abort(turn)
    const stop = async (call: Promise<Outcome | undefined>): Promise<unknown> => {
      const { backgroundTaskId: task, backgroundedByTurnAbort: wasMoved } = Object((await call)?.result)
      return wasMoved && calls.stopTask(task)
    }
    await Promise.race([Promise.all(cut.map(stop)), calls.sleep(STOP_MS)])
  }

  return {
    methods: {
      turn: async () => ({ load, isFree: await settle(), isRunning: Boolean(turn) }),
      prompt: async (offer: Offer): Promise<Entry> => {
        if (offer.load !== load) return { _tag: "Forgotten" }
        for (const old of [...entries.keys()].slice(0, -REMEMBERED)) [entries, endings].forEach((it) => it.delete(old))
        const entry = entries.get(offer.id) ?? enter(offer)
        entries.set(offer.id, entry)
        if ((await entry)._tag === "Busy" && entries.get(offer.id) === entry) entries.delete(offer.id)
        return entry
      },
      ending: async (id: string) => endings.get(id) ?? null,
      abort,
    },
    started: async (id: string, text: string): Promise<void> => {
      turn = id
      changes++
      // The host cannot take a prompt back, so one that `/clear` has overtaken is stopped before the model reads it.
      for (const offer of inHostQueue)
        if (offer.text === text && offer.session !== (await calls.session())) {
          overtaken.add(offer)
          return calls.abort(id)
        }
    },
    ended: (ended: TurnEnded): void => {
      turn = null
      changes++
      ending.splice(0).forEach((resolve) => resolve(ended))
      wake()
    },
    left: (): void => void changes++,
    /** For a call of the main conversation. The host reads its queue once the running calls have ended. */
    during: <A extends Outcome>(call: Promise<A>): Promise<A> => {
      const outcome = call.catch(() => undefined)
      running.add(outcome)
      wake()
      return call.finally(() => running.delete(outcome))
    },
  }
}
