import { phrase } from "../base/Phrase.ts"

export const returned = phrase(
  (path: string) => `A prompt from outside was not delivered. It is kept in ${path}`,
  (path: string) => `Ein Prompt von außen wurde nicht zugestellt. Er liegt in ${path}`,
)

export const fromOwner = phrase(
  (text: string) => `The user sent this message through watchdeck while you were working:\n\n${text}`,
  (text: string) => `Diese Nachricht hat der Benutzer während deiner Arbeit über watchdeck gesendet:\n\n${text}`,
)

export const writingBrief = phrase(
  "A handoff was asked for from outside. The brief is being written.",
  "Von außen wurde eine Übergabe angefordert. Das Briefing wird geschrieben.",
)

export const noHandoff = phrase(
  (cause: string) => `The handoff did not happen (${cause}).`,
  (cause: string) => `Die Übergabe fand nicht statt (${cause}).`,
)

export const movedOn = phrase("the conversation has gone on", "das Gespräch ging weiter")
