/** Everything that the deck knows. `Update` changes it and `view/View` draws it. */
import type { ApprovalRules } from "../approvals/ApprovalRules.ts"
import type { Offer } from "../approvals/Clorch.ts"
import type { Line } from "../base/Line.ts"
import * as AlertTracker from "../notify/AlertTracker.ts"
import type { Request } from "../sessions/Request.ts"
import type { SessionList, Row } from "../sessions/SessionList.ts"
import * as SettingSources from "../settings/SettingSources.ts"
import * as Card from "./Card.ts"
import * as Telemetry from "./Telemetry.ts"
import type { Size } from "./tui/Box.ts"

const FLASH_MS = 4000
export const MAX_LOG_ENTRIES = 500

export type Tone = "plain" | "good" | "warning" | "bad"

export interface LogEntry {
  readonly at: number
  readonly project: string
  readonly text: string
  readonly tone: Tone
}

/** What the deck has seen of one session. */
export interface Trace {
  readonly row: Row
  /** What the session is called on screen. */
  readonly label: string
  readonly vigil: AlertTracker.AlertTracker
  readonly history: Telemetry.History
  /** Its pane or tab is gone. */
  readonly isLost: boolean
  /** Taken off the list until its status changes. */
  readonly isHidden: boolean
}

/** The request in view: the only one that a key can answer. */
export interface Focus {
  readonly key: string
  readonly session: string
  /** No approval is taken before this time, which is set once the request has been drawn. */
  readonly armedAt: number | undefined
  /** It took the place of a request that went away by itself, and the next answer may be meant for that one. */
  readonly isSubstitute: boolean
  readonly body: ReadonlyArray<Line>
  /** The width that `body` was wrapped to. */
  readonly columns: number
  readonly scroll: number
}

/** The files beside the sessions' own, as last read. */
export interface Setup {
  readonly sources: SettingSources.Sources
  readonly rulesPath: string
  readonly rules: ApprovalRules
  readonly offer: Offer | undefined
  /** Some deck has YOLO on, perhaps another than this. */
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

export type Purpose =
  | { readonly _tag: "Filter" }
  | { readonly _tag: "Folder" }
  | { readonly _tag: "Reason"; readonly card: Card.Card }
  /** A reason for a request that has gone. It is taken all the same, since its letters would be commands. */
  | { readonly _tag: "LateReason" }

export type Topic = "help" | "log" | "import" | "yolo"

/** A dialog keeps the keyboard until the person closes it, also when its request is gone. */
export type Dialog =
  | { readonly _tag: "Prompt"; readonly purpose: Purpose; readonly text: string }
  | { readonly _tag: "Page"; readonly topic: Topic; readonly scroll: number }
  | { readonly _tag: "Settings"; readonly cursor: number }
  | {
      readonly _tag: "Choice"
      readonly card: Card.Card
      readonly answered: ReadonlyArray<ReadonlyArray<number>>
      readonly ticked: ReadonlyArray<number>
      readonly cursor: number
    }

export type DialogOf<Tag extends Dialog["_tag"]> = Extract<Dialog, { readonly _tag: Tag }>

export const PANELS = ["detail", "log", "telemetry"] as const
export type Panel = (typeof PANELS)[number]

export interface Surroundings {
  readonly now: number
  readonly size: Size
  readonly home: string
  readonly cwd: string
  readonly isDemo: boolean
  readonly setup: Setup
}

export interface Model extends Surroundings {
  readonly roster: SessionList
  readonly traces: ReadonlyMap<string, Trace>
  /** The rows on the list, in the order shown. */
  readonly listed: ReadonlyArray<Row>
  /** A session's id, never a position. */
  readonly selected: string | undefined
  readonly firstListed: number
  /** The list keeps its order until then, because someone is moving through it. */
  readonly steadyUntil: number
  readonly filter: string
  /** Where the round through the sessions that need attention has got to. */
  readonly jumpedTo: string | undefined
  readonly cards: ReadonlyArray<Card.Card>
  readonly focus: Focus | undefined
  /** When a request in view last went away without an answer from here. */
  readonly vanishedAt: number
  readonly log: ReadonlyArray<LogEntry>
  readonly panel: Panel
  /** Who gets more than the usual room. On a short screen the panel gets its room from the queue. */
  readonly favoured: "request" | "panel" | undefined
  readonly dialog: Dialog | undefined
  readonly flash: { readonly text: string; readonly tone: Tone; readonly until: number } | undefined
  readonly isYolo: boolean
}

export const empty = (surroundings: Surroundings): Model => ({
  ...surroundings,
  roster: { rows: [], skipped: 0 },
  traces: new Map(),
  listed: [],
  selected: undefined,
  firstListed: 0,
  steadyUntil: 0,
  filter: "",
  jumpedTo: undefined,
  cards: [],
  focus: undefined,
  vanishedAt: -Infinity,
  log: [],
  panel: "detail",
  favoured: undefined,
  dialog: undefined,
  flash: undefined,
  isYolo: false,
})

export const firstTrace = (row: Row, label: string, now: number): Trace => ({
  row,
  label,
  vigil: AlertTracker.begin(row),
  history: Telemetry.record([], row, now),
  isLost: false,
  isHidden: false,
})

export const selectedRow = ({ traces, selected }: Model): Row | undefined => traces.get(selected ?? "")?.row

export const labelOf = ({ traces }: Model, session: string | undefined): string =>
  traces.get(session ?? "")?.label ?? ""

export const queue = ({ cards }: Model): ReadonlyArray<Card.Card> => cards.filter(({ stage }) => stage !== "fresh")

export const cardOf = ({ cards }: Model, key: string | undefined): Card.Card | undefined =>
  key === undefined ? undefined : cards.find(({ request }) => Card.key(request) === key)

export const changeCard = (model: Model, request: Request, change: Partial<Card.Card>): Model => ({
  ...model,
  cards: model.cards.map((card) => (Card.key(card.request) === Card.key(request) ? { ...card, ...change } : card)),
})

export const changeTrace = (model: Model, id: string, change: Partial<Trace>): Model => {
  const trace = model.traces.get(id)
  return trace === undefined ? model : { ...model, traces: new Map(model.traces).set(id, { ...trace, ...change }) }
}

/** Shows a line in the footer for a moment. */
export const say = (model: Model, text: string, tone: Tone = "plain"): Model => ({
  ...model,
  flash: { text, tone, until: model.now + FLASH_MS },
})

export const record = (model: Model, entries: ReadonlyArray<Omit<LogEntry, "at">>): Model =>
  entries.length === 0
    ? model
    : { ...model, log: [...model.log, ...entries.map((it) => ({ ...it, at: model.now }))].slice(-MAX_LOG_ENTRIES) }
