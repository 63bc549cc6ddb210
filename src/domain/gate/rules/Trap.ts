/** Commands that look correct but do something unintended. */
import * as CommandPattern from "../CommandPattern.ts"
import * as TrapMessages from "../messages/TrapMessages.ts"
import type { Rule } from "../Rule.ts"
import * as AddAll from "../trust/AddAll.ts"
import * as ClaudePrint from "../trust/ClaudePrint.ts"

const countsMatches = CommandPattern.anyOf("grep|egrep|fgrep|ggrep|zgrep -c|--count")

export const rules: ReadonlyArray<Rule> = [
  {
    id: "trap.git-add-all",
    class: "trap",
    kind: "git-add-all",
    advice: TrapMessages.addAll,
    commands: [{ pattern: "git add|stage", matches: "git add -A" }],
    when: AddAll.judge,
    docs: {
      about: "`git add` of everything, unless it is [trusted](trust.md).",
      matches: ["git add .", "git add -vA", "git -C web add --all", "git add src ./", "git stage :/", "git add *"],
      ignores: ["git add ./src", "git add -A src/", "git add -p", "git add -u", "git add -n .", "git worktree add ."],
    },
  },
  {
    id: "trap.claude-print",
    class: "trap",
    kind: "claude-print",
    advice: TrapMessages.claudePrint,
    commands: [
      {
        pattern: "claude -p|--print !mcp !plugin",
        matches: "claude --print hello",
        ignores: "claude mcp add db -p 5432",
      },
    ],
    when: ClaudePrint.judge,
    docs: {
      about: "`claude -p` while `ANTHROPIC_API_KEY` may be set, unless it is [trusted](trust.md).",
      matches: ["claude -p hello", "npx @anthropic-ai/claude-code --print hi", "env -u OTHER claude -cp hi"],
      ignores: [
        "env -u ANTHROPIC_API_KEY claude -p hello",
        "env --unset=ANTHROPIC_API_KEY timeout 9 claude -p hi",
        "claude --version",
      ],
    },
  },
  {
    id: "trap.pipestatus",
    class: "trap",
    kind: "pipestatus",
    advice: TrapMessages.pipeStatus,
    commands: "*",
    when: ({ args, environment, input }) =>
      [...args, ...environment.values(), input.text].some((word) => word?.variables.includes("PIPESTATUS")) && {
        words: ["${PIPESTATUS[…]}"],
      },
    docs: {
      about: "Expanding `PIPESTATUS`.",
      matches: [
        "make | tee log; echo ${PIPESTATUS[0]}",
        "a | b; (( ${PIPESTATUS[0]} == 0 ))",
        'a | b; s=("${PIPESTATUS[@]}")',
      ],
      ignores: ["grep -r '${PIPESTATUS[' .", "set -o pipefail; make | tee log"],
    },
  },
  {
    id: "trap.grep-count",
    class: "trap",
    kind: "grep-count",
    advice: TrapMessages.grepCount,
    commands: [{ pattern: "echo|printf ... 0|0\\n", matches: "grep -c TODO notes.md || echo 0" }],
    when: ({ afterFailureOf }) =>
      afterFailureOf.some(countsMatches) && { words: ["grep", "-c", "…", "||", "echo", "0"] },
    docs: {
      about: "`grep -c` with `|| echo 0` as its fallback.",
      matches: ["grep -c x f || echo 0", "n=$(cat f | egrep -ic x || printf '0\\n')", "grep -c x f || { echo 0; }"],
      ignores: ["grep -c x f || true", "grep -q x f || echo 0", "rg -c x f || echo 0", "grep -C 2 x f || echo 0"],
    },
  },
]
