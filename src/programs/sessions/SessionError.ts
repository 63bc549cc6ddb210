import * as Data from "effect/Data"

/** Something that was asked of a session could not be done. The message is a sentence for the owner that says why. */
export class SessionError extends Data.TaggedError("SessionError")<{
  readonly message: string
  /** The link to the session's machine broke, so it may have been done after all. */
  readonly isUncertain?: boolean
}> {}
