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
    "This bills the API key instead of the subscription if ANTHROPIC_API_KEY is set.",
    "Use `env -u ANTHROPIC_API_KEY claude -p PROMPT`.",
  ],
  [
    "Das geht auf den API-Schlüssel statt auf das Abo, wenn ANTHROPIC_API_KEY gesetzt ist.",
    "Nutze `env -u ANTHROPIC_API_KEY claude -p PROMPT`.",
  ],
)

export const pipeStatus = advice(
  [
    "This can hide a failure, because PIPESTATUS is empty in zsh and sh.",
    "Use `set -o pipefail; make | tee log; echo $?`.",
  ],
  [
    "Das kann einen Fehler verbergen, weil PIPESTATUS in zsh und sh leer ist.",
    "Nutze `set -o pipefail; make | tee log; echo $?`.",
  ],
)

export const grepCount = advice(
  [
    "This prints 0 twice when nothing matches, because grep -c prints 0 and fails.",
    "Use `grep -c PATTERN FILE || true`.",
  ],
  [
    "Das gibt ohne Treffer zweimal 0 aus, weil grep -c 0 ausgibt und fehlschlägt.",
    "Nutze `grep -c PATTERN FILE || true`.",
  ],
)
