/** Why the words of a command name nothing, or too much. */
import * as Result from "effect/Result"

export interface NoMatch {
  readonly message: string
  /** The command must name more, which is wrong usage. */
  readonly isAmbiguous: boolean
}

export const nothing = (message: string): Result.Result<never, NoMatch> => Result.fail({ message, isAmbiguous: false })

export const ambiguous = (message: string, candidates: ReadonlyArray<string>): Result.Result<never, NoMatch> =>
  Result.fail({ message: [message, ...candidates].join("\n  "), isAmbiguous: true })
