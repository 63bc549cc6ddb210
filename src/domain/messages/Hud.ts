import { phrase } from "./Phrase.ts"

export const soft = phrase(
  (percent: number) => `Context is ${percent}% full. Plan a good point to stop.`,
  (percent) => `Der Kontext ist zu ${percent}% voll. Plane einen guten Haltepunkt.`,
)

export const hard = phrase(
  (percent: number) => `Context is ${percent}% full. Run /handoff to go on in a fresh window.`,
  (percent) => `Der Kontext ist zu ${percent}% voll. Mit /handoff geht es frisch weiter.`,
)

export const offerHandoff = phrase(
  (percent: number) =>
    `watchdeck: the context window is ${percent}% full and will soon be compacted. Answer the user's message, then offer them /handoff, which carries the work into a fresh window. Offer it once, and do not run it unasked.`,
  (percent) =>
    `watchdeck: Das Kontextfenster ist zu ${percent}% voll und wird bald komprimiert. Beantworte die Nachricht und biete dann /handoff an, das die Arbeit in ein frisches Fenster überträgt. Biete es einmal an und führe es nicht ungefragt aus.`,
)
