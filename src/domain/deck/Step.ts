/** What goes into an update, and what comes out. */
import type { Answer } from "../approvals/Answer.ts"
import type { Ruling } from "../approvals/AutoApproval.ts"
import type { Offer } from "../approvals/Clorch.ts"
import type { Outcome } from "../approvals/Outcome.ts"
import type { Alert } from "../notify/Alert.ts"
import type { Request } from "../sessions/Request.ts"
import type { SessionList, Row } from "../sessions/SessionList.ts"
import type { Setting } from "../settings/Setting.ts"
import type { Card } from "./Card.ts"
import type { Intent } from "./Intent.ts"
import type { Model, Setup, Tone } from "./Model.ts"

export type Message =
  | Intent
  | { readonly _tag: "Tick" }
  | { readonly _tag: "SessionsRead"; readonly sessions: SessionList }
  | { readonly _tag: "SetupRead"; readonly setup: Setup }
  | { readonly _tag: "Ruled"; readonly request: Request; readonly ruling: Ruling }
  | { readonly _tag: "FileRead"; readonly request: Request; readonly text: string }
  | { readonly _tag: "Answered"; readonly card: Card; readonly answer: Answer; readonly outcome: Outcome }
  | { readonly _tag: "Lost"; readonly session: string }
  | { readonly _tag: "Notice"; readonly text: string; readonly tone: Tone }

/** A side effect that an update asks for. programs/deck/Perform.ts carries it out. */
export type Action =
  | { readonly _tag: "Answer"; readonly card: Card; readonly answer: Answer }
  | { readonly _tag: "ApplyRules"; readonly sessions: SessionList }
  | { readonly _tag: "SetYolo"; readonly isOn: boolean; readonly sessions: SessionList }
  | { readonly _tag: "Jump"; readonly row: Row; readonly label: string; readonly sessions: SessionList }
  | { readonly _tag: "Launch"; readonly folder: string }
  | { readonly _tag: "Notify"; readonly alerts: ReadonlyArray<Alert> }
  | { readonly _tag: "Configure"; readonly setting: Setting<unknown>; readonly value: unknown }
  | { readonly _tag: "Import"; readonly offer: Offer }
  | { readonly _tag: "Wake"; readonly afterMs: number }
  | { readonly _tag: "Reload" }
  | { readonly _tag: "Suspend" }
  | { readonly _tag: "Quit" }

export type Step<State = Model> = readonly [State, ...ReadonlyArray<Action>]
