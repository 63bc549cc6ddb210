/** Claude Code's command line, as far as a supervisor must understand it. */
import * as Text from "../base/Text.ts"
import * as Names from "../shell/Names.ts"

/** Any other option takes one value, unless an option follows it. */
const isSwitch = Names.oneOf(
  "--allow-account-switch --allow-dangerously-skip-permissions --ax-screen-reader --background --bare --bg --brief --chrome --continue -c --dangerously-skip-permissions --desktop --disable-slash-commands --exclude-dynamic-system-prompt-sections --fork-session --forward-subagent-text --help -h --ide --include-hook-events --include-partial-messages --init --init-only --maintenance --no-chrome --no-session-persistence --print -p --replay-user-messages --restricted --safe-mode --strict-mcp-config --tmux --verbose --version -v",
)
const takesList = Names.oneOf(
  "--add-dir --allowed-tools --allowedTools --betas --channels --disallowed-tools --disallowedTools --file --mcp-config --tools",
)
/** Their value is free text, which may start with a dash. */
const takesText = Names.oneOf("--append-system-prompt --system-prompt --prefill")
/** They resume a conversation, give a prompt, or make the worktree that a successor starts in anyway. */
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

/** The options, without the prompt. */
const options = ([head, ...tail]: ReadonlyArray<string>): ReadonlyArray<Option> => {
  if (head === undefined || head === "--") return []
  if (!isOption(head)) return options(tail)
  const [, joined, value = ""] = /^(--[^=]+)=([^]*)/.exec(head) ?? []
  if (joined !== undefined) return [{ name: joined, values: [value], words: [head] }, ...options(tail)]
  const [name = head, ...bundled] = unbundle(head)
  const rest = [...bundled, ...tail]
  const free = rest.some(isOption) ? rest.findIndex(isOption) : rest.length
  const count = isSwitch(name) ? 0 : takesText(name) ? 1 : takesList(name) ? free : Math.min(1, free)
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

/** The host runs a status line through a shell. Beside the mod, this one draws nothing. */
export const statusLine = (node: string, pluginRoot: string): string => {
  const words = [node, `${pluginRoot}/dist/main.cjs`].map(Text.quoteForShell)
  return `--settings=${JSON.stringify({ statusLine: { type: "command", command: `${words.join(" ")} statusline` } })}`
}
