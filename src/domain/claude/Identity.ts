import * as Schema from "effect/Schema"

/** A session id is used in file names, so it must not contain characters that are special in a path. */
export const SessionId = Schema.String.check(Schema.isPattern(/^[\w-]{1,200}$/))

export interface Identity {
  readonly id: string
  /** Where the next tool call runs. */
  readonly cwd: string
  /** Where the session started. */
  readonly project: string
  readonly transcript: string | undefined
  readonly driver: "mod" | "classic"
}

/** The id for a second process that has opened a session while the first still runs, as `claude -p --continue` does. */
export const secondId = (id: string, pid: number): string => `${id}_pid${pid}`

/** The id by which Claude Code knows the session. */
export const hostId = (id: string): string => id.replace(/_pid\d+$/, "")
