/** What a new session starts with. */
import * as Schema from "effect/Schema"
import * as Text from "../base/Text.ts"

export const Task = Schema.Struct({
  /** As the user typed it. It may be relative, or start with `~`. */
  folder: Schema.String,
  /** The first prompt. It may be empty. */
  prompt: Schema.String,
  inWorktree: Schema.Boolean,
})
export type Task = typeof Task.Type

/** Linux takes at most 128 KiB in one argument. */
export const MAX_PROMPT_BYTES = 100_000

/** Why the prompt cannot be passed to Claude Code, if it cannot. */
export const objection = ({ prompt }: Task): string | undefined => {
  if (Text.exceeds(prompt, MAX_PROMPT_BYTES))
    return `the prompt is longer than ${MAX_PROMPT_BYTES} bytes; put the text in a file and name that`
  return prompt.includes("\0") ? "the prompt contains a null character" : undefined
}

export const hasPrompt = ({ prompt }: Task): boolean => prompt.trim() !== ""

/** Even after `--`, Claude Code runs a prompt such as `update` as its subcommand. A space after it prevents that. */
const asPrompt = (prompt: string): string => (/^[\w-]+$/.test(prompt) ? `${prompt} ` : prompt)

/** Claude Code's arguments. `--` keeps the prompt from being read as an option, or as the worktree's name. */
export const args = (task: Task): ReadonlyArray<string> => [
  ...(task.inWorktree ? ["--worktree"] : []),
  ...(hasPrompt(task) ? ["--", asPrompt(task.prompt)] : []),
]
