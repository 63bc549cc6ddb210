/** The double confirmation. The second yes must come within 30 seconds of the first, and the facts must not change. */

export const WINDOW_MS = 30_000

export type Outcome = "confirmed" | "declined" | "expired" | "changed" | "error"

export type Confirmation =
  | { readonly _tag: "AskingFirst"; readonly facts: string }
  /** The facts are measured again after each yes. */
  | { readonly _tag: "Measuring"; readonly facts: string; readonly firstYesAt: number; readonly yeses: 1 | 2 }
  | { readonly _tag: "AskingSecond"; readonly facts: string; readonly firstYesAt: number }
  | { readonly _tag: "Settled"; readonly outcome: Outcome }

export type Input =
  | { readonly _tag: "Answered"; readonly isYes: boolean; readonly grantsTrust?: boolean; readonly at: number }
  | { readonly _tag: "Measured"; readonly facts: string }
  | { readonly _tag: "TimedOut" }
  | { readonly _tag: "DialogFailed" }

/** `facts` is a fingerprint of what the call would do. */
export const begin = (facts: string): Confirmation => ({ _tag: "AskingFirst", facts })

const settle = (outcome: Outcome): Confirmation => ({ _tag: "Settled", outcome })

/** If the clock was set back, the elapsed time is unknown, so the answer counts as late. */
const isInTime = (firstYesAt: number, at: number): boolean => at >= firstYesAt && at - firstYesAt <= WINDOW_MS

/** An input that the state does not expect is an error, which refuses the call. */
export const step = (state: Confirmation, input: Input): Confirmation => {
  if (state._tag === "Settled") return state
  switch (input._tag) {
    case "TimedOut":
      return settle("expired")
    case "DialogFailed":
      return settle("error")
    case "Measured":
      if (state._tag !== "Measuring") return settle("error")
      if (input.facts !== state.facts) return settle("changed")
      return state.yeses === 2
        ? settle("confirmed")
        : { _tag: "AskingSecond", facts: state.facts, firstYesAt: state.firstYesAt }
    case "Answered":
      if (!input.isYes) return settle("declined")
      if (state._tag === "Measuring") return settle("error")
      if (state._tag === "AskingFirst") return { _tag: "Measuring", facts: state.facts, firstYesAt: input.at, yeses: 1 }
      return isInTime(state.firstYesAt, input.at) ? { ...state, _tag: "Measuring", yeses: 2 } : settle("expired")
  }
}

export const timeLeft = (firstYesAt: number, now: number): number =>
  Math.max(0, Math.min(WINDOW_MS, firstYesAt + WINDOW_MS - now))
