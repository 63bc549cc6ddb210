/** The deck in a terminal: the model, plus the screen size, scroll positions, dialogs and keys. */
import type * as Data from "effect/Data"
import type { Line } from "../../base/Line.ts"
import type { SessionList } from "../../sessions/SessionList.ts"
import type { Card } from "../Card.ts"
import * as FirstModel from "../FirstModel.ts"
import * as Model from "../Model.ts"
import * as Selection from "../Selection.ts"
import * as Box from "./Box.ts"
import type { Editor } from "./Editor.ts"
import * as KeyBindings from "./KeyBindings.ts"
import * as Layout from "./Layout.ts"
import * as RequestBody from "./RequestBody.ts"

export type Event =
  /** One character, or a name such as `up`, `enter`, `pagedown` or `ctrl-c`. */
  | { readonly _tag: "Key"; readonly key: string }
  | { readonly _tag: "Paste"; readonly text: string }
  /** The position counts from 0. */
  | { readonly _tag: "Mouse"; readonly action: "click" | "up" | "down"; readonly column: number; readonly row: number }
  /** Also sent when the deck gets its terminal back from another program. */
  | { readonly _tag: "Resized"; readonly size: Box.Size }
  /** The terminal was closed, or a signal asks the process to end. */
  | { readonly _tag: "Quit" }

export type Topic = "help" | "log" | "import" | "yolo" | "confirm" | "diff"
type Purpose = { readonly _tag: "Filter" } | Extract<Model.Prompt, { readonly _tag: "Reason" | "LateReason" }>
type Options = ReadonlyArray<number>

/** A dialog gets every key until the user closes it, even if its request has gone. */
export type Dialog = Data.TaggedEnum<{
  Prompt: { purpose: Purpose; text: string }
  Page: { topic: Topic; scroll: number }
  Settings: { cursor: number }
  /** `own` is the answer that the user is typing in place of an option. */
  Choice: {
    card: Card
    answered: ReadonlyArray<{ readonly picked: Options; readonly text: string }>
    ticked: Options
    cursor: number
    own?: Editor | undefined
  }
  Ways: { card: Card; ways: ReadonlyArray<Model.Way>; cursor: number }
  Compose: { recipients: ReadonlyArray<Model.Recipient>; editor: Editor; isNow: boolean }
  /** `picked` is the position of the suggestion that is in the folder field. */
  Task: { folder: Editor; prompt: Editor; inWorktree: boolean; field: "folder" | "prompt" | "worktree"; picked: number }
  /** The selected session's conversation, on the whole screen. */
  Reader: {}
}>
export type DialogOf<Tag extends Dialog["_tag"]> = Extract<Dialog, { readonly _tag: Tag }>

export type Surroundings = Model.Surroundings & { readonly size: Box.Size }

export interface Tui extends Model.Model, Surroundings {
  readonly firstListed: number
  /** For each of `KeyBindings.LETTERS`, the id of the card that has it. */
  readonly lettered: ReadonlyArray<string | undefined>
  /** The focused request, wrapped to `columns`. */
  readonly body?: { readonly serial: number; readonly columns: number; readonly lines: ReadonlyArray<Line> } | undefined
  readonly scroll: number
  /** How many rows of the conversation lie below those in view. */
  readonly scrolledBack: number
  /** Not set until the user picks one. */
  readonly panel?: Layout.Panel | undefined
  /** The part that gets extra room. A panel or the session then covers the request. */
  readonly enlarged?: "request" | "panel" | "session" | undefined
  /** When `y` last answered one of watchdeck's own questions. */
  readonly confirmedAt?: number | undefined
  readonly dialog?: Dialog | undefined
}

const wrapRequest = (tui: Tui): Tui => {
  const { focus, body } = tui
  const card = Model.focused(tui)
  if (focus === undefined || card === undefined)
    return { ...tui, body: undefined, enlarged: tui.enlarged === "panel" ? "panel" : undefined }
  // The first request must not arrive behind a panel.
  const enlarged = body === undefined ? undefined : tui.enlarged
  const { columns } = Layout.requestRoom(tui)
  return body?.serial === focus.serial && body.columns === columns
    ? { ...tui, scroll: Math.min(tui.scroll, Layout.lastScroll(tui)) }
    : {
        ...tui,
        enlarged,
        scroll: 0,
        body: { serial: focus.serial, columns, lines: RequestBody.of(card, columns, tui.home) },
      }
}

/** Brings the view up to date with the model. A request keeps its letter for as long as it waits. */
export const settle = (before: Tui): Tui => {
  const tui = wrapRequest(before)
  const ids = Model.queue(tui).map(({ id }) => id)
  const others = ids.filter((id) => !tui.lettered.includes(id))
  const lettered = KeyBindings.LETTERS.map((_, index) => ids.find((id) => id === tui.lettered[index]) ?? others.shift())
  // The list scrolls only when the user moves, so that following the selection never hides urgent sessions.
  const cursor = tui.now < tui.steadyUntil ? Selection.position(tui) : tui.firstListed
  return { ...tui, lettered, firstListed: Box.follow(tui.firstListed, cursor, tui.listed.length, Layout.listRows(tui)) }
}

export const from = ({ size, ...rest }: Surroundings, sessions: SessionList): Tui =>
  settle({ ...FirstModel.from(rest, sessions), size, firstListed: 0, lettered: [], scroll: 0, scrolledBack: 0 })
