/** The error for a command's argument that matches nothing, or more than one thing. */
import * as Result from "effect/Result"

export interface NoMatch {
  readonly message: string
  /** Several things match, which counts as wrong usage. */
  readonly isAmbiguous: boolean
}

export const nothing = (message: string): Result.Result<never, NoMatch> => Result.fail({ message, isAmbiguous: false })

export const ambiguous = (message: string, candidates: ReadonlyArray<string>): Result.Result<never, NoMatch> =>
  Result.fail({ message: [message, ...candidates].join("\n  "), isAmbiguous: true })
