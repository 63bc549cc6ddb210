/** The deck's data, with nothing in it about keys or screens. `Update` changes it, and tui/ draws it. */
import type { ApprovalRules } from "../approvals/ApprovalRules.ts"
import type { Offer } from "../approvals/Clorch.ts"
import * as AlertTracker from "../notify/AlertTracker.ts"
import type { Request } from "../sessions/Request.ts"
import type { SessionList, Row } from "../sessions/SessionList.ts"
import * as SettingSources from "../settings/SettingSources.ts"
import * as Card from "./Card.ts"
import * as Telemetry from "./Telemetry.ts"

const FLASH_MS = 4000
export const MAX_LOG_ENTRIES = 500

export type Tone = "plain" | "good" | "warning" | "bad"

export interface LogEntry {
  readonly at: number
  readonly project: string
  readonly text: string
  readonly tone: Tone
}

/** What the deck remembers about one session. */
export interface SessionState {
  readonly row: Row
  /** What the session is called on screen. */
  readonly label: string
  readonly alerts: AlertTracker.AlertTracker
  readonly history: Telemetry.History
  /** Its pane or tab is gone. */
  readonly isLost: boolean
  /** Taken off the list until its status changes. */
  readonly isHidden: boolean
}

/** The request that is shown in full. It is the only one that can be answered. */
export interface Focus {
  /** Changes whenever the request or its content does. An intent names it to prove what the user saw. */
  readonly serial: number
  readonly key: string
  readonly session: string
  /** An approval is refused before this time. The `Shown` intent sets it. */
  readonly armedAt: number | undefined
  /** It replaced a request that went away by itself, so the next answer may be meant for that one. */
  readonly isSubstitute: boolean
}

/** The settings and the approval rules, as last read from disk. */
export interface Setup {
  readonly sources: SettingSources.Sources
  readonly rulesPath: string
  readonly rules: ApprovalRules
  readonly offer: Offer | undefined
  /** YOLO is on in this deck or in another one. */
  readonly isYoloAnnounced: boolean
}

const NO_SOURCE = SettingSources.empty("")

export const UNREAD: Setup = {
  sources: { variables: {}, rows: NO_SOURCE, user: NO_SOURCE, repository: NO_SOURCE },
  rulesPath: "",
  rules: { _tag: "Read", rules: [], notes: [] },
  offer: undefined,
  isYoloAnnounced: false,
}

/** Input that the deck waits for. It stays bound to its request, even after that request has gone. */
export type Prompt =
  | { readonly _tag: "Folder"; readonly text: string }
  | { readonly _tag: "Reason"; readonly text: string; readonly card: Card.Card }
  /** The request has already gone. The user is still asked, so that their typing is not taken as commands. */
  | { readonly _tag: "LateReason"; readonly text: string }
  | { readonly _tag: "Choice"; readonly card: Card.Card }
  | { readonly _tag: "Yolo" }

export interface Surroundings {
  readonly now: number
  readonly home: string
  readonly cwd: string
  readonly isDemo: boolean
  readonly setup: Setup
}

export interface Model extends Surroundings {
  readonly sessions: SessionList
  readonly states: ReadonlyMap<string, SessionState>
  /** The rows on the list, in the order shown. */
  readonly listed: ReadonlyArray<Row>
  /** A session's id, so that the selection survives a reordering. */
  readonly selected?: string | undefined
  /** The list keeps its order until this time, because the user is moving through it. */
  readonly steadyUntil: number
  readonly filter: string
  /** The session that `JumpToNext` went to last. */
  readonly jumpedTo?: string | undefined
  readonly cards: ReadonlyArray<Card.Card>
  readonly focus?: Focus | undefined
  readonly lastSerial: number
  /** When the focused request last went away without an answer from this deck. */
  readonly vanishedAt: number
  readonly log: ReadonlyArray<LogEntry>
  readonly prompt?: Prompt | undefined
  readonly flash?: { readonly text: string; readonly tone: Tone; readonly until: number } | undefined
  readonly isYolo: boolean
}

export const firstState = (row: Row, label: string, now: number): SessionState => ({
  row,
  label,
  alerts: AlertTracker.begin(row),
  history: Telemetry.record([], row, now),
  isLost: false,
  isHidden: false,
})

export const selectedRow = ({ states, selected }: Model): Row | undefined => states.get(selected ?? "")?.row

export const labelOf = ({ states }: Model, session: string | undefined): string =>
  states.get(session ?? "")?.label ?? ""

export const queue = ({ cards }: Model): ReadonlyArray<Card.Card> => cards.filter(({ stage }) => stage !== "fresh")

export const cardOf = ({ cards }: Model, key: string | undefined): Card.Card | undefined =>
  key === undefined ? undefined : cards.find(({ request }) => Card.key(request) === key)

export const focused = (model: Model): Card.Card | undefined => cardOf(model, model.focus?.key)

export const changeCard = (model: Model, request: Request, change: Partial<Card.Card>): Model => ({
  ...model,
  cards: model.cards.map((card) => (Card.key(card.request) === Card.key(request) ? { ...card, ...change } : card)),
})

export const changeState = (model: Model, id: string, change: Partial<SessionState>): Model => {
  const state = model.states.get(id)
  return state === undefined ? model : { ...model, states: new Map(model.states).set(id, { ...state, ...change }) }
}

/** Shows the user a notice for a few seconds. */
export const say = (model: Model, text: string, tone: Tone = "plain"): Model => ({
  ...model,
  flash: { text, tone, until: model.now + FLASH_MS },
})

export const record = (model: Model, entries: ReadonlyArray<Omit<LogEntry, "at">>): Model =>
  entries.length === 0
    ? model
    : { ...model, log: [...model.log, ...entries.map((it) => ({ ...it, at: model.now }))].slice(-MAX_LOG_ENTRIES) }
