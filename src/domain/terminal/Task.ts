/** What a new session starts with. */
import * as Schema from "effect/Schema"

export const Task = Schema.Struct({
  /** As the user typed it. It may be relative, or start with `~`. */
  folder: Schema.String,
  /** The first prompt. It may be empty. */
  prompt: Schema.String,
  inWorktree: Schema.Boolean,
})
export type Task = typeof Task.Type
