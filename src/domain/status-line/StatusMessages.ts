/** The texts of the status line, the band and the context warnings. */
import { phrase } from "../base/Phrase.ts"

const soft = phrase(
  (percent: number) => `Context is ${percent}% full. Plan a good point to stop.`,
  (percent) => `Der Kontext ist zu ${percent}% voll. Plane einen guten Haltepunkt.`,
)

const hard = phrase(
  (percent: number) => `Context is ${percent}% full. Run /handoff to go on in a fresh window.`,
  (percent) => `Der Kontext ist zu ${percent}% voll. Mit /handoff geht es frisch weiter.`,
)

export const filling = { soft, hard }

export const handoffUnderWay = phrase(
  (percent: number) => `Context is ${percent}% full. A handoff is under way.`,
  (percent) => `Der Kontext ist zu ${percent}% voll. Die Übergabe läuft.`,
)

export const briefSaved = phrase(
  (percent: number) => `Context is ${percent}% full. The brief is saved: /clear continues from it.`,
  (percent) => `Der Kontext ist zu ${percent}% voll. Übergabe gespeichert: weiter mit /clear.`,
)

export const offerHandoff = phrase(
  (percent: number) =>
    `watchdeck: the context window is ${percent}% full and will soon be compacted. Answer the user's message, then offer them /handoff, which carries the work into a fresh window. Offer it once, and do not run it unasked.`,
  (percent) =>
    `watchdeck: Das Kontextfenster ist zu ${percent}% voll und wird bald komprimiert. Beantworte die Nachricht und biete dann /handoff an, das die Arbeit in ein frisches Fenster überträgt. Biete es einmal an und führe es nicht ungefragt aus.`,
)

export const doubtful = phrase(
  (tokens: string, window: string) =>
    `${tokens} tokens exceed the window of ${window}. Run /handoff, or set contextLimit if it is larger.`,
  (tokens, window) =>
    `${tokens} Tokens übersteigen das Fenster von ${window}. Nutze /handoff, oder setze contextLimit, falls es größer ist.`,
)

const listed = (names: ReadonlyArray<string>, count: number): string =>
  names.join(", ") + (count > names.length ? ` +${count - names.length}` : "")

/** `names` are the first few of `count`. */
export const peersWait = phrase(
  (names: ReadonlyArray<string>, count: number) =>
    `${count === 1 ? "A session waits" : `${count} sessions wait`} for you: ${listed(names, count)}`,
  (names, count) =>
    `${count === 1 ? "Eine Sitzung wartet" : `${count} Sitzungen warten`} auf dich: ${listed(names, count)}`,
)

export const see = phrase(
  (command: string) => `See watchdeck ${command}.`,
  (command) => `Siehe watchdeck ${command}.`,
)

export const degraded = phrase(
  (cause: string) => `watchdeck cannot save its state. Other sessions do not see this one (${cause}).`,
  (cause) => `watchdeck kann seinen Zustand nicht speichern. Andere Sitzungen sehen diese nicht (${cause}).`,
)

export const brokenTheme = phrase(
  (place: string, cause: string) => `${place} is not a valid theme: ${cause}.`,
  (place, cause) => `${place} ist kein gültiges Theme: ${cause}.`,
)

export const unknownTheme = phrase(
  (name: string, known: string) => `There is no theme "${name}". There are: ${known}.`,
  (name, known) => `Es gibt kein Theme "${name}". Es gibt: ${known}.`,
)

/** The words in the segments. */
export const words = phrase(
  {
    worktree: "worktree",
    perTurn: "/turn",
    turnsLeft: (count: string) => `${count} left`,
    warm: "cache warm",
    cold: "cache cold",
    agents: (count: number) => `${count} ${count === 1 ? "agent" : "agents"}`,
    peers: (count: number) => `${count} ${count === 1 ? "peer" : "peers"}`,
    waiting: (count: number) => `${count} waiting`,
  },
  {
    worktree: "Worktree",
    perTurn: "/Runde",
    turnsLeft: (count) => `noch ${count}`,
    warm: "Cache warm",
    cold: "Cache kalt",
    agents: (count) => `${count} ${count === 1 ? "Agent" : "Agenten"}`,
    peers: (count) => `${count} ${count === 1 ? "Peer" : "Peers"}`,
    waiting: (count) => `${count} ${count === 1 ? "wartet" : "warten"}`,
  },
)
