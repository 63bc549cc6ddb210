/** The state machine of the automatic handoff. At each tick it takes an observation and may return an order. */
import * as Time from "../base/Time.ts"
import type { ContextUse } from "../sessions/Beacon.ts"

export const TICK_MS = 2 * Time.SECOND
export const FACTS_MS = 12 * Time.SECOND
const TICKS_ABOVE = 3
const QUIET_MS = 2 * Time.SECOND
/** How long the handoff waits for the verifier, which may itself take longer. */
const VERIFIER_GRACE_MS = 10 * Time.SECOND
const ACKNOWLEDGE_MS = 60 * Time.SECOND
const CANCELLED_MS = 10 * Time.MINUTE
/** How much the new session's context must grow before it may be handed off too. This prevents a loop. */
const PROGRESS_TOKENS = 20_000

export type Failure = "no-brief" | "too-slow" | "no-switch" | "no-acknowledgement"

/** The progress of the last order. */
export type Job =
  | { readonly _tag: "Running" }
  /** A full brief is on disk. */
  | { readonly _tag: "Written"; readonly brief: string; readonly isVerifying: boolean }
  | { readonly _tag: "Acknowledged" }
  | { readonly _tag: "Failed"; readonly failure: Failure; readonly cause: string }

export interface Observation {
  readonly now: number
  readonly session: string
  /** The mode is on, no bypass is active, and the pause after a failure is over. */
  readonly isAllowed: boolean
  readonly context: ContextUse | null
  /** A turn, tool call, subagent or dialog is in flight. */
  readonly isBusy: boolean
  readonly transcriptAt: number
  /** When the user last typed or pressed a button. */
  readonly touchedAt: number
  /** The number of turns since this process opened the session. */
  readonly turns: number
  readonly job: Job
}

export interface Limits {
  readonly modelMs: number
  readonly countdownMs: number
}

interface WithBrief {
  readonly brief: string
  /** The turns that the brief covers. */
  readonly turns: number
}

export type Phase =
  | { readonly _tag: "Watching"; readonly ticks: number }
  | { readonly _tag: "Capturing"; readonly turns: number; readonly until: number }
  | ({ readonly _tag: "Verifying"; readonly until: number } & WithBrief)
  | ({ readonly _tag: "Settling" } & WithBrief)
  | ({ readonly _tag: "CountingDown"; readonly since: number; readonly until: number } & WithBrief)
  | { readonly _tag: "Switching"; readonly from: string; readonly until: number }
  | { readonly _tag: "Cancelled"; readonly until: number }

export interface State {
  readonly phase: Phase
  readonly session: string
  /** The lowest token count seen below the threshold. Infinite if a handoff began the session and it was never below. */
  readonly floor: number
}

export type Order =
  | { readonly _tag: "Capture" }
  | { readonly _tag: "Switch"; readonly brief: string }
  | { readonly _tag: "Succeed" }
  | { readonly _tag: "Fail"; readonly failure: Failure; readonly cause: string }

type Move = readonly [Phase, Order?]

const watching: Phase = { _tag: "Watching", ticks: 0 }
const fail = (failure: Failure, cause = ""): Move => [watching, { _tag: "Fail", failure, cause }]

export const initial: State = { phase: watching, session: "", floor: -Infinity }

const isIdle = ({ now, isBusy, transcriptAt, touchedAt }: Observation): boolean =>
  !isBusy && [transcriptAt, touchedAt].every((at) => Math.abs(now - at) >= QUIET_MS)

const isOverfull = ({ context }: Observation, floor: number): boolean =>
  context?.level === "hard" && !context.isDoubtful && context.tokens - floor >= PROGRESS_TOKENS

const move = ({ phase, floor }: State, observed: Observation, limits: Limits): Move => {
  const { now, job, turns } = observed
  const isDue = observed.isAllowed && isOverfull(observed, floor)
  switch (phase._tag) {
    case "Watching": {
      if (!isDue) return [watching]
      // With no turn yet, the user has just resumed a long session and wants to see it.
      return phase.ticks + 1 >= TICKS_ABOVE && turns > 0 && isIdle(observed)
        ? [{ _tag: "Capturing", turns, until: now + FACTS_MS + limits.modelMs + TICK_MS }, { _tag: "Capture" }]
        : [{ _tag: "Watching", ticks: phase.ticks + 1 }]
    }
    case "Capturing":
      if (job._tag === "Failed") return fail(job.failure, job.cause)
      if (job._tag !== "Written") return now < phase.until ? [phase] : fail("too-slow")
      return [{ _tag: "Verifying", brief: job.brief, turns: phase.turns, until: now + VERIFIER_GRACE_MS }]
    case "Verifying":
      return job._tag === "Written" && job.isVerifying && now < phase.until ? [phase] : [{ ...phase, _tag: "Settling" }]
    case "Settling":
      if (!isDue || turns !== phase.turns) return [watching]
      return isIdle(observed)
        ? [{ ...phase, _tag: "CountingDown", since: now, until: now + limits.countdownMs }]
        : [phase]
    case "CountingDown":
      if (observed.touchedAt > phase.since) return [{ _tag: "Cancelled", until: now + CANCELLED_MS }]
      if (!isDue || turns !== phase.turns) return [watching]
      if (!isIdle(observed)) return [{ ...phase, _tag: "Settling" }]
      if (now < phase.until) return [phase]
      return [
        { _tag: "Switching", from: observed.session, until: now + ACKNOWLEDGE_MS },
        { _tag: "Switch", brief: phase.brief },
      ]
    case "Switching":
      if (job._tag === "Acknowledged" && observed.session !== phase.from) return [watching, { _tag: "Succeed" }]
      if (job._tag === "Failed") return fail(job.failure, job.cause)
      return now < phase.until ? [phase] : fail("no-acknowledgement")
    case "Cancelled":
      return [now < phase.until ? phase : watching]
  }
}

/** Notices a change of session, which resets the state unless the handoff's own switch caused it. */
const follow = (state: State, { session, context }: Observation): State => {
  const next = state.phase._tag === "Switching" ? { ...state, floor: Infinity } : initial
  const known = session === state.session ? state : { ...next, session }
  const isBelow = context !== null && context.level !== "hard" && context.tokens > 0
  return isBelow ? { ...known, floor: Math.min(known.floor, context.tokens) } : known
}

export const step = (before: State, observed: Observation, limits: Limits): readonly [State, Order | undefined] => {
  const state = follow(before, observed)
  const [phase, order] = move(state, observed, limits)
  return [{ ...state, phase }, order]
}
