/** The deck's data, with nothing in it about keys or screens. `Update` changes it, and tui/ draws it. */
import type * as Result from "effect/Result"
import type { Answer } from "../approvals/Answer.ts"
import type { ApprovalRules } from "../approvals/ApprovalRules.ts"
import type { Offer } from "../approvals/Clorch.ts"
import * as AlertTracker from "../notify/AlertTracker.ts"
import type * as Conversation from "../sessions/Conversation.ts"
import type { Request } from "../sessions/Request.ts"
import type { SessionList, Row } from "../sessions/SessionList.ts"
import * as SettingSources from "../settings/SettingSources.ts"
import type { Task } from "../terminal/Task.ts"
import * as Card from "./Card.ts"
import type { Paragraph } from "./Markdown.ts"
import * as Telemetry from "./Telemetry.ts"

const FLASH_MS = 4000
/** A failure comes with its reason, which takes longer to read. */
const FAILURE_MS = 12_000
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
  readonly isPaneGone: boolean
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

export type Entry =
  | Exclude<Conversation.Item, { readonly _tag: "Reply" }>
  | { readonly _tag: "Reply"; readonly paragraphs: ReadonlyArray<Paragraph> }

/** What has been read of the selected session. */
export interface Reading {
  readonly session: string
  /** Stands for the row as it was at the last read. */
  readonly version: string
  readonly recheckAt: number | undefined
  /** A read is under way. */
  readonly isBusy: boolean
  /** The user has scrolled back. */
  readonly isPaused: boolean
  /** Oldest first. */
  readonly entries?: ReadonlyArray<Entry>
  /** Names the page before the entries. */
  readonly earlier?: string | null
  readonly work?: Omit<Conversation.Overview, "page">
  /** Why the last read failed. */
  readonly problem?: string | undefined
}

export type DiffResult = Result.Result<ReadonlyArray<Conversation.FileDiff>, string>

/** It has the label too, because the session may have left the list by the time that a result is reported. */
export interface Recipient {
  readonly session: string
  readonly label: string
}

/** A prompt that a session has accepted, and has not read yet. */
export interface Queued {
  readonly id: string
  readonly recipient: Recipient
  readonly text: string
}

/** How far the history has been searched for answers that were not given in this deck. */
export interface AnswerSearch {
  readonly doneUntil: number
  /** When a session last changed in a way that an answer can cause. */
  readonly changedAt: number
  readonly isBusy: boolean
  /** This deck's own answers, until the history has shown them. */
  readonly own: ReadonlyArray<{ readonly session: string; readonly at: number }>
}

export type Order =
  | { readonly _tag: "Interrupt" | "HandOff" | "End" | "Resume" | "Dismiss" }
  | { readonly _tag: "Undo"; readonly snapshot: string }

/** One way to say yes to a request. */
export interface Way {
  readonly label: string
  readonly description: string
  readonly answer: Answer
}

/** Input that the deck waits for. It stays bound to its request or session, even after that has gone. */
export type Prompt =
  | { readonly _tag: "Task"; readonly task: Task }
  | { readonly _tag: "Compose"; readonly recipients: ReadonlyArray<Recipient>; readonly text: string }
  /** There is no `order` while an undo's preview is read, or if there is nothing to undo. */
  | {
      readonly _tag: "Confirm"
      readonly title: string
      readonly text: string
      readonly recipient: Recipient
      readonly order: Order | undefined
    }
  | { readonly _tag: "Diff"; readonly session: string; readonly label: string; readonly files: DiffResult | undefined }
  | { readonly _tag: "Ways"; readonly card: Card.Card; readonly ways: ReadonlyArray<Way> }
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
  /** When the selection last fell to a neighbour, because its session had left the list. */
  readonly slippedAt: number
  readonly filter: string
  /** The sessions that the next prompt goes to, in place of the selected one. */
  readonly marked: ReadonlyArray<string>
  readonly reading?: Reading | undefined
  /** Unsent prompts, by session. */
  readonly drafts: ReadonlyMap<string, string>
  /** Why a session's last prompt did not arrive, and its task at that time. It is news until there is another. */
  readonly undelivered: ReadonlyMap<string, { readonly why: string; readonly task: Row["task"] }>
  readonly queued: ReadonlyArray<Queued>
  /** The prompts that the user has written in this deck, oldest first. */
  readonly written: ReadonlyArray<string>
  /** A task that has not been started. */
  readonly task?: Task | undefined
  readonly suggestions: { readonly typed: string; readonly folders: ReadonlyArray<string> }
  readonly openedAt: number
  /** The session that `JumpToNext` went to last. */
  readonly jumpedTo?: string | undefined
  readonly cards: ReadonlyArray<Card.Card>
  readonly focus?: Focus | undefined
  readonly lastSerial: number
  /** When the focused request last went away without an answer from this deck. */
  readonly vanishedAt: number
  readonly log: ReadonlyArray<LogEntry>
  readonly answerSearch: AnswerSearch
  readonly prompt?: Prompt | undefined
  readonly flash?: { readonly text: string; readonly tone: Tone; readonly until: number } | undefined
  readonly isYolo: boolean
}

export const firstState = (row: Row, label: string, now: number): SessionState => ({
  row,
  label,
  alerts: AlertTracker.begin(row),
  history: Telemetry.record([], row, now),
  isPaneGone: false,
  isHidden: false,
})

export const selectedRow = ({ states, selected }: Model): Row | undefined => states.get(selected ?? "")?.row

export const readingOf = ({ reading, selected }: Model): Reading | undefined =>
  reading?.session === selected ? reading : undefined

export const queuedFor = ({ queued }: Model, session: string): ReadonlyArray<Queued> =>
  queued.filter(({ recipient }) => recipient.session === session)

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
  flash: { text, tone, until: model.now + (tone === "bad" ? FAILURE_MS : FLASH_MS) },
})

export const record = (model: Model, entries: ReadonlyArray<Omit<LogEntry, "at">>): Model =>
  entries.length === 0
    ? model
    : { ...model, log: [...model.log, ...entries.map((it) => ({ ...it, at: model.now }))].slice(-MAX_LOG_ENTRIES) }
