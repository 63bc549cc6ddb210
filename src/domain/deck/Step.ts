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
import type { Model, Setup, Tone } from "./Model.ts"
import type { Size } from "./tui/Box.ts"
import type { Input } from "./tui/Key.ts"

export type Message =
  | Input
  | { readonly _tag: "Resized"; readonly size: Size }
  | { readonly _tag: "Closed" }
  | { readonly _tag: "Tick" }
  | { readonly _tag: "Surveyed"; readonly roster: SessionList }
  | { readonly _tag: "SetupRead"; readonly setup: Setup }
  | { readonly _tag: "Ruled"; readonly request: Request; readonly ruling: Ruling }
  | { readonly _tag: "FileRead"; readonly request: Request; readonly text: string }
  | { readonly _tag: "Answered"; readonly card: Card; readonly answer: Answer; readonly outcome: Outcome }
  | { readonly _tag: "Lost"; readonly session: string }
  | { readonly _tag: "Told"; readonly text: string; readonly tone: Tone }

/** What the update wants done in the world. */
export type Action =
  | { readonly _tag: "Answer"; readonly card: Card; readonly answer: Answer }
  | { readonly _tag: "ApplyRules"; readonly roster: SessionList }
  | { readonly _tag: "SetYolo"; readonly isOn: boolean; readonly roster: SessionList }
  | { readonly _tag: "Jump"; readonly row: Row; readonly label: string; readonly roster: SessionList }
  | { readonly _tag: "Launch"; readonly folder: string }
  | { readonly _tag: "Notify"; readonly alerts: ReadonlyArray<Alert> }
  | { readonly _tag: "Configure"; readonly setting: Setting<unknown>; readonly value: unknown }
  | { readonly _tag: "Import"; readonly offer: Offer }
  | { readonly _tag: "Wake"; readonly afterMs: number }
  | { readonly _tag: "Reload" }
  | { readonly _tag: "Suspend" }
  | { readonly _tag: "Quit" }

export type Step = readonly [Model, ...ReadonlyArray<Action>]
