/** Where a session can be found on screen. */
import type { Variables } from "../host/Variables.ts"

export interface Place {
  /** The session's own terminal variables, and its `tty`. */
  readonly terminal: Variables
  readonly project: string
  /** The session's folder, then its working copy. */
  readonly folders: ReadonlyArray<string>
}

/** A program to start, never through a shell. */
export interface Command {
  readonly argv: readonly [program: string, ...args: ReadonlyArray<string>]
  readonly env?: Readonly<Record<string, string>>
  readonly stdin?: string
}

/** What a new window or tab runs. */
export const SESSION_PROGRAM = "claude"
