/** What a new window or tab runs. */
import type { Variables } from "../base/System.ts"

export interface Launch {
  /** The name of a tmux window. */
  readonly name: string
  readonly folder: string
  /** The program and its arguments. */
  readonly argv: ReadonlyArray<string>
  /** The session's CLAUDE_CONFIG_DIR, unless it has none. */
  readonly claudeFolder: string | undefined
  /** Whether tmux shows the new window at once. */
  readonly takesFocus: boolean
}

export const SCRIPT_NAME = "start.sh"
export const PID_NAME = "pid"

/**
 * Some terminals can only type a line into a shell, and tmux limits and interprets its arguments. So every terminal
 * runs this fixed text, which reads each argument from a file beside it and then becomes Claude Code.
 */
const SCRIPT = `here=\${0%/*}
take() { word=$(cat "$here/$1" && rm "$here/$1" && echo .) || exit; word=\${word%.}; }
[ -f "$here/watched" ] && tmux set-option -w -t "$TMUX_PANE" remain-on-exit on
take folder
cd "$word" || exit
while [ -f "$here/$#" ]; do take $#; set -- "$@" "$word"; done
take count
[ "$word" = $# ] && echo $$ >"$here/${PID_NAME}" && exec env "$@"
`

/** A tmux server or a terminal has an environment of its own, and the session must find the same files as we do. */
const SHARED = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"]
/** With these, the session would take itself for the child of another. */
const NESTED = ["CLAUDECODE", "CLAUDE_CODE_CHILD_SESSION"]

/** The arguments of `env`. */
const words = ({ argv, claudeFolder }: Launch, own: Variables): ReadonlyArray<string> => [
  ...[...NESTED, "CLAUDE_CONFIG_DIR"].flatMap((name) => ["-u", name]),
  ...SHARED.flatMap((name) => (own[name] ? [`${name}=${own[name]}`] : [])),
  ...(claudeFolder === undefined ? [] : [`CLAUDE_CONFIG_DIR=${claudeFolder}`]),
  ...argv,
]

/** The files that the script reads, by name. With `isWatched`, a tmux pane stays after a failure and shows its cause. */
export const files = (launch: Launch, own: Variables, isWatched: boolean): ReadonlyArray<readonly [string, string]> => {
  const all = words(launch, own)
  return [
    ...all.map((word, index) => [String(index), word] as const),
    ["count", String(all.length)],
    ["folder", launch.folder],
    ...(isWatched ? [["watched", ""] as const] : []),
    [SCRIPT_NAME, SCRIPT],
  ]
}
