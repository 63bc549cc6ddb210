/** What goes into an update, and what comes out. */
import type { Result } from "effect/Result"
import type { Answer } from "../approvals/Answer.ts"
import type { Ruling } from "../approvals/AutoApproval.ts"
import type { Offer } from "../approvals/Clorch.ts"
import type { Outcome } from "../approvals/Outcome.ts"
import type { Alert } from "../notify/Alert.ts"
import type * as Conversation from "../sessions/Conversation.ts"
import type * as History from "../sessions/History.ts"
import type { Request } from "../sessions/Request.ts"
import type { SessionList, Row } from "../sessions/SessionList.ts"
import type { Setting } from "../settings/Setting.ts"
import type { Delivery } from "../steering/Prompt.ts"
import type { UndoPreview } from "../steering/UndoPreview.ts"
import type { Task } from "../terminal/Task.ts"
import type { Card } from "./Card.ts"
import type { Intent } from "./Intent.ts"
import type { DiffResult, Model, Order, Queued, Recipient, Setup, Tone } from "./Model.ts"

/** A failure is a sentence for the user. */
type Attempt<A> = Result<A, string>

export type Message =
  | Intent
  | { readonly _tag: "Tick" }
  | { readonly _tag: "SessionsRead"; readonly sessions: SessionList }
  | { readonly _tag: "SetupRead"; readonly setup: Setup }
  | { readonly _tag: "Ruled"; readonly request: Request; readonly ruling: Ruling }
  | { readonly _tag: "FileRead"; readonly request: Request; readonly text: string }
  | { readonly _tag: "Answered"; readonly card: Card; readonly answer: Answer; readonly outcome: Outcome }
  | { readonly _tag: "PaneGone"; readonly session: string }
  | { readonly _tag: "HistoryRead"; readonly events: ReadonlyArray<History.Event> }
  | { readonly _tag: "AnswersRead"; readonly events: ReadonlyArray<History.Event> }
  | { readonly _tag: "OverviewRead"; readonly session: string; readonly result: Attempt<Conversation.Overview> }
  | { readonly _tag: "PageRead"; readonly session: string; readonly result: Attempt<Conversation.Page> }
  | { readonly _tag: "DiffRead"; readonly session: string; readonly result: DiffResult }
  | { readonly _tag: "UndoPreviewed"; readonly session: string; readonly result: Attempt<UndoPreview> }
  | ({ readonly _tag: "Sent"; readonly result: Attempt<Delivery> } & Queued)
  /** A queued prompt no longer waits. Its session has read it, unless there is a reason why it was returned. */
  | { readonly _tag: "Dequeued"; readonly prompt: Queued; readonly result: Attempt<string | null> }
  /** The link to the session's machine broke, so the prompt may or may not have arrived. */
  | { readonly _tag: "MaybeSent"; readonly recipient: Recipient; readonly why: string }
  | { readonly _tag: "Ordered"; readonly recipient: Recipient; readonly result: Attempt<string> }
  | { readonly _tag: "Suggested"; readonly typed: string; readonly folders: ReadonlyArray<string> }
  | { readonly _tag: "Started"; readonly task: Task; readonly result: Attempt<string> }
  | { readonly _tag: "Notice"; readonly text: string; readonly tone: Tone }

/** A side effect that an update asks for. programs/deck/Perform.ts carries it out. */
export type Action =
  | { readonly _tag: "Answer"; readonly card: Card; readonly answer: Answer }
  | { readonly _tag: "ApplyRules"; readonly sessions: SessionList }
  | { readonly _tag: "SetYolo"; readonly isOn: boolean; readonly sessions: SessionList }
  | { readonly _tag: "Jump"; readonly row: Row; readonly label: string; readonly sessions: SessionList }
  | { readonly _tag: "Launch"; readonly task: Task }
  | { readonly _tag: "Suggest"; readonly typed: string }
  | { readonly _tag: "ReadHistory" }
  | { readonly _tag: "ReadAnswers"; readonly since: number; readonly afterMs: number }
  | { readonly _tag: "ReadOverview"; readonly session: string }
  | { readonly _tag: "ReadPage"; readonly session: string; readonly name: string }
  | { readonly _tag: "ReadDiff"; readonly session: string }
  | { readonly _tag: "MarkRead"; readonly session: string }
  | { readonly _tag: "PreviewUndo"; readonly session: string }
  | { readonly _tag: "Send"; readonly recipient: Recipient; readonly text: string; readonly isNow: boolean }
  | { readonly _tag: "AwaitStart"; readonly prompt: Queued }
  | { readonly _tag: "Order"; readonly recipient: Recipient; readonly order: Order }
  | { readonly _tag: "Notify"; readonly alerts: ReadonlyArray<Alert> }
  | { readonly _tag: "Configure"; readonly setting: Setting<unknown>; readonly value: unknown }
  | { readonly _tag: "Import"; readonly offer: Offer }
  | { readonly _tag: "Wake"; readonly afterMs: number }
  | { readonly _tag: "Reload" }
  | { readonly _tag: "Suspend" }
  | { readonly _tag: "Quit" }

export type Step<State = Model> = readonly [State, ...ReadonlyArray<Action>]
