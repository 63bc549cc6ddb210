import { type Language, type Phrase, phrase } from "../../base/Phrase.ts"
import * as Text from "../../base/Text.ts"
import * as Shield from "../../shield/Shield.ts"
import type { Advice } from "../Rule.ts"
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

/** Why a changed file should not be staged along with the rest. */
export type Concern = "secret" | "large" | "peer" | "repository" | "unreadable"

const staging = phrase(
  {
    run: (command: string) => `Name the files: \`${command}\`.`,
    leaveOut: (files: string) => `Leave out ${files}.`,
    secret: "may hold secrets",
    large: "is very large",
    peer: "was edited by another session",
    repository: "is a repository of its own",
    unreadable: "cannot be read",
  },
  {
    run: (command) => `Nenne die Dateien: \`${command}\`.`,
    leaveOut: (files) => `Lass weg: ${files}.`,
    secret: "kann Geheimnisse enthalten",
    large: "ist sehr groß",
    peer: "wurde von einer anderen Sitzung geändert",
    repository: "ist ein eigenes Repository",
    unreadable: "ist nicht lesbar",
  },
)

const MAX_LEFT_OUT = 8

/** `addAll`, with the command for the files that have really changed. */
export const addThese = (
  command: string | undefined,
  leftOut: ReadonlyArray<{ readonly name: string; readonly concern: Concern }>,
): Phrase<Advice> => {
  const inLanguage = (language: Language): Advice => {
    const say = staging[language]
    const files = leftOut
      .slice(0, MAX_LEFT_OUT)
      .map(({ name, concern }) => `${Text.plain(Shield.mask(name, language))} (${say[concern]})`)
    const first = command === undefined ? addAll[language].replacement : say.run(command)
    return { ...addAll[language], replacement: files.length > 0 ? `${first} ${say.leaveOut(files.join(", "))}` : first }
  }
  return phrase(inLanguage("en"), inLanguage("de"))
}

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
