/** Makes text from a session or a file safe to show on one line, with secrets masked. */
import * as Text from "../base/Text.ts"
import * as Address from "../sessions/Address.ts"
import * as SessionList from "../sessions/SessionList.ts"
import * as Shield from "../shield/Shield.ts"

const EXCERPT_LENGTH = 200

export const of = (text: string | null | undefined): string => Shield.mask(Text.plain(text ?? ""), "en")

export const excerpt = (text: string): string => Text.clip(of(text), EXCERPT_LENGTH)

/** What each session is called on screen. One on another machine has that machine's name after its own. */
export const names = (rows: ReadonlyArray<SessionList.Row>): ((row: SessionList.Row) => string) => {
  const nameOf = SessionList.namesAmong(rows)
  return (row) => {
    const [name, machine] = [SessionList.withProject(row, nameOf(row)), Address.machine(row.id)]
    return machine === undefined ? name : Address.of(name, machine)
  }
}

/** A row's status, except that watchdeck's own question and a row without news from its machine stand out. */
export type State = SessionList.Status | "guard" | "stale"

export const stateOf = ({ status, pending, staleSince }: SessionList.Row): State => {
  if (staleSince !== undefined) return "stale"
  return pending[0]?.hold ? "guard" : status
}

/** Most urgent first. */
export const STATES: ReadonlyArray<State> = ["guard", ...SessionList.STATUSES, "stale"]

export const STATUS: Readonly<Record<State, string>> = {
  guard: "guard",
  "waiting-permission": "permission",
  "waiting-answer": "question",
  error: "error",
  working: "working",
  idle: "idle",
  unknown: "unknown",
  lost: "lost",
  stale: "stale",
}

/** `2 questions`, `2 working`. */
export const count = (amount: number, state: State): string =>
  state === "guard" || state === "error" || state.startsWith("waiting")
    ? Text.count(amount, STATUS[state])
    : `${amount} ${STATUS[state]}`
