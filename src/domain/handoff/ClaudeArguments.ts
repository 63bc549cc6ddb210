/** Claude Code's command line, as far as a supervisor must understand it. */
import * as NodeVersion from "../base/NodeVersion.ts"
import * as Text from "../base/Text.ts"
import * as Names from "../shell/Names.ts"

/** These options take no value. An unlisted option takes one, unless another option follows it. */
const isSwitch = Names.oneOf(
  "--allow-account-switch --allow-dangerously-skip-permissions --ax-screen-reader --background --bare --bg --brief --chrome --continue -c --dangerously-skip-permissions --desktop --disable-slash-commands --exclude-dynamic-system-prompt-sections --fork-session --forward-subagent-text --help -h --ide --include-hook-events --include-partial-messages --init --init-only --maintenance --no-chrome --no-session-persistence --print -p --replay-user-messages --restricted --safe-mode --strict-mcp-config --tmux --verbose --version -v",
)
const takesList = Names.oneOf(
  "--add-dir --allowed-tools --allowedTools --betas --channels --disallowed-tools --disallowedTools --file --mcp-config --tools",
)
/** Their value is free text, which may start with a dash. */
const takesText = Names.oneOf("--append-system-prompt --system-prompt --prefill")
/** These resume a conversation, give a prompt, or create the worktree in which the relaunch starts anyway. */
const isFirstRunOnly = Names.oneOf(
  "--cloud --continue -c --fork-session --from-pr --prefill --resume -r --resume-session-at --session-id --teleport --tmux --worktree -w",
)

interface Option {
  readonly name: string
  readonly values: ReadonlyArray<string>
  /** As typed. */
  readonly words: ReadonlyArray<string>
}

const isOption = (word: string): boolean => word.startsWith("-") && word !== "-"

/** `-cd` is `-c -d`, and `-rID` is `-r ID`. */
const unbundle = (word: string): ReadonlyArray<string> => {
  if (!/^-[^-]./.test(word)) return [word]
  const [first, rest] = [word.slice(0, 2), word.slice(2)]
  return [first, ...(isSwitch(first) ? unbundle(`-${rest}`) : [rest])]
}

/** `free` is the number of words before the next option. */
const valueCount = (name: string, free: number): number => {
  if (isSwitch(name)) return 0
  if (takesText(name)) return 1
  return takesList(name) ? free : Math.min(1, free)
}

/** The options, without the prompt. */
const options = ([head, ...tail]: ReadonlyArray<string>): ReadonlyArray<Option> => {
  if (head === undefined || head === "--") return []
  if (!isOption(head)) return options(tail)
  const [, joined, value = ""] = /^(--[^=]+)=([^]*)/.exec(head) ?? []
  if (joined !== undefined) return [{ name: joined, values: [value], words: [head] }, ...options(tail)]
  const [name = head, ...bundled] = unbundle(head)
  const rest = [...bundled, ...tail]
  const free = rest.some(isOption) ? rest.findIndex(isOption) : rest.length
  const count = valueCount(name, free)
  const values = rest.slice(0, count)
  return [{ name, values, words: [name, ...values] }, ...options(rest.slice(count))]
}

export const valuesOf = (args: ReadonlyArray<string>, name: string): ReadonlyArray<string> =>
  options(args).flatMap((option) => (option.name === name ? option.values : []))

/** The same options for a fresh conversation. `--` keeps a list option from swallowing the prompt. */
export const again = (args: ReadonlyArray<string>, prompt: string): ReadonlyArray<string> => [
  ...options(args).flatMap(({ name, words }) => (isFirstRunOnly(name) ? [] : words)),
  "--",
  prompt,
]

/** The option that sets the status line command, which runs through a shell. It prints nothing if the mod loads. */
export const statusLine = (node: string, nodeVersion: string, pluginRoot: string): string => {
  const words = [node, ...NodeVersion.startOption(nodeVersion), `${pluginRoot}/dist/main.cjs`].map(Text.quoteForShell)
  return `--settings=${JSON.stringify({ statusLine: { type: "command", command: `${words.join(" ")} statusline` } })}`
}
