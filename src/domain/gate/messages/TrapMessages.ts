import { advice } from "./GateMessages.ts"

export const addAll = advice(
  [
    "This stages everything, including secrets and other sessions' work.",
    "Name the files: `git add src/a.ts src/b.ts`.",
  ],
  [
    "Das nimmt alles in den Index, auch Geheimnisse und die Arbeit anderer Sitzungen.",
    "Nenne die Dateien: `git add src/a.ts src/b.ts`.",
  ],
)

export const claudePrint = advice(
  [
    "With ANTHROPIC_API_KEY set, this bills the API key instead of the subscription.",
    "Use `env -u ANTHROPIC_API_KEY claude -p PROMPT`.",
  ],
  [
    "Ist ANTHROPIC_API_KEY gesetzt, geht das auf den API-Schlüssel statt auf das Abo.",
    "Nutze `env -u ANTHROPIC_API_KEY claude -p PROMPT`.",
  ],
)

export const pipeStatus = advice(
  [
    "PIPESTATUS is empty in zsh and sh, so a failure would pass unnoticed.",
    "Use `set -o pipefail; make | tee log; echo $?`.",
  ],
  [
    "PIPESTATUS ist in zsh und sh leer, ein Fehler bliebe also unbemerkt.",
    "Nutze `set -o pipefail; make | tee log; echo $?`.",
  ],
)

export const grepCount = advice(
  ["With no match, grep -c prints 0 and fails, so this prints 0 twice.", "Use `grep -c PATTERN FILE || true`."],
  [
    "Ohne Treffer gibt grep -c 0 aus und schlägt fehl, die 0 käme also doppelt.",
    "Nutze `grep -c PATTERN FILE || true`.",
  ],
)
