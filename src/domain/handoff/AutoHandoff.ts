/** The autonomous handoff: one step for each tick. The mod and the supervisor only look, and do what it orders. */
import * as Time from "../base/Time.ts"
import type { ContextUse } from "../sessions/Beacon.ts"

export const TICK_MS = 2 * Time.SECOND
export const FACTS_MS = 12 * Time.SECOND
const TICKS_ABOVE = 3
const QUIET_MS = 2 * Time.SECOND
/** The verifier has longer, but the handoff does not wait it out. */
const VERIFIER_GRACE_MS = 10 * Time.SECOND
const ACKNOWLEDGE_MS = 60 * Time.SECOND
const CANCELLED_MS = 10 * Time.MINUTE
/** What a successor must have added to its context before it may hand off in turn. */
const PROGRESS_TOKENS = 20_000

export type Failure = "no-brief" | "too-slow" | "no-switch" | "no-acknowledgement"

/** How far the work that was last ordered has come. */
export type Job =
  | { readonly _tag: "Running" }
  /** A full brief is on disk. */
  | { readonly _tag: "Written"; readonly brief: string; readonly isVerifying: boolean }
  | { readonly _tag: "Acknowledged" }
  | { readonly _tag: "Failed"; readonly failure: Failure; readonly cause: string }

export interface Sight {
  readonly now: number
  readonly session: string
  /** The mode is on, no bypass stands and no failure is being waited out. */
  readonly isAllowed: boolean
  readonly context: ContextUse | null
  /** A turn, tool call, subagent or dialog is in flight. */
  readonly isBusy: boolean
  readonly transcriptAt: number
  /** When the user last touched the session. */
  readonly touchedAt: number
  /** The turns that this process has seen of the session. */
  readonly turns: number
  readonly job: Job
}

export interface Limits {
  readonly modelMs: number
  readonly countdownMs: number
}

interface Held {
  readonly brief: string
  /** The turns that the brief covers. */
  readonly turns: number
}

export type Phase =
  | { readonly _tag: "Watching"; readonly ticks: number }
  | { readonly _tag: "Capturing"; readonly turns: number; readonly until: number }
  | ({ readonly _tag: "Verifying"; readonly until: number } & Held)
  | ({ readonly _tag: "Settling" } & Held)
  | ({ readonly _tag: "CountingDown"; readonly since: number; readonly until: number } & Held)
  | { readonly _tag: "Switching"; readonly from: string; readonly until: number }
  | { readonly _tag: "Cancelled"; readonly until: number }

export interface State {
  readonly phase: Phase
  readonly session: string
  /** The fewest tokens seen below the threshold. Infinite for a successor that has never been there. */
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

const isIdle = ({ now, isBusy, transcriptAt, touchedAt }: Sight): boolean =>
  !isBusy && [transcriptAt, touchedAt].every((at) => Math.abs(now - at) >= QUIET_MS)

const isOverfull = ({ context }: Sight, floor: number): boolean =>
  context?.level === "hard" && !context.isDoubtful && context.tokens - floor >= PROGRESS_TOKENS

const move = ({ phase, floor }: State, sight: Sight, limits: Limits): Move => {
  const { now, job, turns } = sight
  const isDue = sight.isAllowed && isOverfull(sight, floor)
  switch (phase._tag) {
    case "Watching": {
      if (!isDue) return [watching]
      // With no turn yet, the user has just resumed a long session and wants to see it.
      return phase.ticks + 1 >= TICKS_ABOVE && turns > 0 && isIdle(sight)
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
      return isIdle(sight) ? [{ ...phase, _tag: "CountingDown", since: now, until: now + limits.countdownMs }] : [phase]
    case "CountingDown":
      if (sight.touchedAt > phase.since) return [{ _tag: "Cancelled", until: now + CANCELLED_MS }]
      if (!isDue || turns !== phase.turns) return [watching]
      if (!isIdle(sight)) return [{ ...phase, _tag: "Settling" }]
      return now < phase.until
        ? [phase]
        : [
            { _tag: "Switching", from: sight.session, until: now + ACKNOWLEDGE_MS },
            { _tag: "Switch", brief: phase.brief },
          ]
    case "Switching":
      if (job._tag === "Acknowledged" && sight.session !== phase.from) return [watching, { _tag: "Succeed" }]
      if (job._tag === "Failed") return fail(job.failure, job.cause)
      return now < phase.until ? [phase] : fail("no-acknowledgement")
    case "Cancelled":
      return [now < phase.until ? phase : watching]
  }
}

/** A session that the user began or cleared starts afresh. One that a switch began has to earn its own handoff. */
const follow = (state: State, { session, context }: Sight): State => {
  const known =
    session === state.session
      ? state
      : state.phase._tag === "Switching"
        ? { ...state, session, floor: Infinity }
        : { ...initial, session }
  const isBelow = context !== null && context.level !== "hard" && context.tokens > 0
  return isBelow ? { ...known, floor: Math.min(known.floor, context.tokens) } : known
}

export const step = (before: State, sight: Sight, limits: Limits): readonly [State, Order | undefined] => {
  const state = follow(before, sight)
  const [phase, order] = move(state, sight, limits)
  return [{ ...state, phase }, order]
}
