/** What each key does while no dialog is open. The help page and the requests' letters are made from this table. */
import type { Row } from "../../sessions/SessionList.ts"
import * as Card from "../Card.ts"
import * as Model from "../Model.ts"
import * as Preferences from "../Preferences.ts"
import * as Selection from "../Selection.ts"
import type { Message } from "../Step.ts"
import * as Box from "./Box.ts"
import * as Layout from "./Layout.ts"
import * as Panels from "./Panels.ts"
import type { Dialog, Topic, Tui } from "./Tui.ts"

/** The changed view, and the intents to pass to the model. */
export type Change = readonly [Tui, ...ReadonlyArray<Message>]
type Command = (tui: Tui, key: string) => Change

const notice = (text: string): Message => ({ _tag: "Notice", text, tone: "plain" })
const open = (tui: Tui, dialog: Dialog): Change => [{ ...tui, dialog }]
const page = (tui: Tui, topic: Topic): Change => open(tui, { _tag: "Page", topic, scroll: 0 })
const isCovered = Layout.isRequestCovered
const uncover = (tui: Tui): Tui => (isCovered(tui) ? { ...tui, enlarged: undefined } : tui)

/** With fewer rows beside another session's request, the selected session takes that request's place. */
const READABLE_ROWS = 7

export const select = (tui: Tui, row: Row | undefined): Change => {
  const plain = tui.enlarged === "session" ? uncover(tui) : tui
  const isCrowded = !plain.enlarged && plain.focus !== undefined && Layout.of(plain).session.rows < READABLE_ROWS
  const next: Tui = isCrowded && row?.pending.length === 0 ? { ...plain, enlarged: "session" } : plain
  return [next, { _tag: "Select", session: row?.id, keepsFocus: isCovered(next) }]
}

export const move = (tui: Tui, step: number): Change =>
  select(tui, tui.listed[Box.clamp(Selection.position(tui) + step, 0, tui.listed.length - 1)])

const selectNumbered: Command = (tui, digit) => {
  const row = Layout.rowsInView(tui)[(Number(digit) + 9) % 10]
  return row ? select(tui, row) : [tui]
}

export const focus = (tui: Tui, card: Card.Card | undefined): Change =>
  card ? [uncover(tui), { _tag: "Focus", key: Card.key(card.request) }] : [tui]

const cycle = (tui: Tui, step: 1 | -1): Change => {
  const queue = Model.queue(tui)
  const current = queue.findIndex(({ request }) => Card.key(request) === tui.focus?.key)
  return focus(tui, queue.at((current + (isCovered(tui) ? 0 : step)) % queue.length))
}

const turnPage = (tui: Tui, pages: number): Change => {
  if (Layout.of(tui).request.rows === 0) return move(tui, pages * Layout.listRows(tui))
  const wanted = tui.scroll + pages * Math.max(1, Layout.requestRoom(tui).rows - 1)
  return [{ ...tui, scroll: Box.clamp(wanted, 0, Layout.lastScroll(tui)) }]
}

/** First uncovers the request, then scrolls to its end, and only then says yes. */
const onceRead =
  (_tag: "Approve" | "ListWays"): Command =>
  (tui) => {
    if (tui.focus && Layout.requestRoom(tui).rows === 0) return [uncover(tui)]
    const isUnread = Model.focused(tui)?.stage === "open" && !tui.focus?.isSubstitute && !Layout.isReadToEnd(tui)
    if (isUnread) return turnPage(tui, 1)
    const card = Model.focused(tui)
    const confirmedAt = _tag === "Approve" && card && Card.isGuardQuestion(card) ? tui.now : undefined
    return [
      { ...tui, confirmedAt },
      { _tag, serial: tui.focus?.serial },
    ]
  }

const deny: Command = (tui) =>
  Layout.fits(tui.size) ? [uncover(tui), { _tag: "Deny", serial: tui.focus?.serial }] : [tui]

const showPanel = (tui: Tui, panel: Layout.Panel): Change => {
  const plain = { ...tui, panel, enlarged: undefined }
  return [Layout.of(plain).panels.rows > 0 ? plain : { ...plain, enlarged: "panel" }]
}

const cyclePanel: Command = (tui) => {
  const { rows, columns } = Layout.of(tui).panels
  if (rows === 0) return showPanel(tui, tui.panel ?? "detail")
  return showPanel(tui, Layout.PANELS[Layout.PANELS.indexOf(Panels.firstShown(tui, columns)) + 1] ?? "detail")
}

const back: Command = (tui) => {
  if (tui.reading?.isPaused) return [{ ...tui, scrolledBack: 0 }, { _tag: "FollowLatest" }]
  if (tui.enlarged) return [{ ...tui, enlarged: undefined }]
  return [tui, tui.marked.length > 0 ? { _tag: "ClearMarks" } : { _tag: "Filter", text: "" }]
}

const read: Command = (tui) => (tui.selected ? open({ ...tui, scrolledBack: 0 }, { _tag: "Reader" }) : [tui])
const zoom: Command = (tui) => [{ ...tui, enlarged: tui.enlarged === "request" ? undefined : "request" }]
const filter: Command = (tui) => open(tui, { _tag: "Prompt", purpose: { _tag: "Filter" }, text: tui.filter })
const review: Command = (tui) => (tui.setup.offer ? page(tui, "import") : [tui, notice("There is nothing to import.")])

/** A key sends an intent, or runs a command if it depends on the view. With a label, it is on the help page. */
type Binding = readonly [keys: ReadonlyArray<string>, does: Message | Command, label?: string, help?: string]

type Group = "Requests" | "The selected session" | "Sessions" | "Panels" | "Deck"

/** The small letters that are not bound here belong to the requests, so a new key is a capital. */
export const BINDINGS: Readonly<Record<Group, Array<Binding>>> = {
  Requests: [
    [["y"], onceRead("Approve"), "y", "approve, answer or read on"],
    [["A"], onceRead("ListWays"), "A", "other ways to say yes"],
    [["Y"], notice("Requests are approved one by one, with y. ! switches YOLO on.")],
    [["n"], deny, "n", "deny, with a reason"],
    [["tab"], (tui) => cycle(tui, 1), "Tab", "next request"],
    [["shift-tab"], (tui) => cycle(tui, -1)],
    // This entry is only for the help page. `press` handles the letters.
    [[], (tui) => [tui], "abc…", "request with that letter"],
    [[" ", "pagedown", "ctrl-d"], (tui) => turnPage(tui, 1), "Space", "scroll; PgUp, Home, End"],
    [["pageup", "ctrl-u"], (tui) => turnPage(tui, -1)],
    [["home"], (tui) => turnPage(tui, -Infinity)],
    [["end"], (tui) => turnPage(tui, Infinity)],
    [["z"], zoom, "z", "fill the screen with it"],
  ],
  "The selected session": [
    [["R"], { _tag: "Compose" }, "R", "write to it, or the marked"],
    [["M"], { _tag: "ToggleMark" }, "M", "mark it"],
    [["C"], read, "C", "read its conversation"],
    [["D"], { _tag: "ShowDiff" }, "D", "diff of what it changed"],
    [["S"], { _tag: "Interrupt" }, "S", "stop its turn"],
    [["H"], { _tag: "Propose", kind: "HandOff" }, "H", "hand off"],
    [["U"], { _tag: "Propose", kind: "Undo" }, "U", "put back what it removed"],
    [["E"], { _tag: "Propose", kind: "End" }, "E", "end it"],
    [["enter", "right"], { _tag: "Jump" }, "Enter", "jump to it, or reopen it"],
    [["x"], { _tag: "Hide" }, "x", "remove from the list"],
  ],
  Deck: [
    [["!"], { _tag: "ToggleYolo" }, "!", "YOLO on or off"],
    [["I"], review, "I", "import Clorch's rules"],
    [["r"], { _tag: "Reload" }, "r", "read all files again"],
    [[","], (tui) => open(tui, { _tag: "Settings", cursor: 0 }), ",", "settings"],
    [["s"], { _tag: "ChangeSetting", preference: Preferences.sound, step: 1 }, "s", "sound on or off"],
    [["?"], (tui) => page(tui, "help")],
    [["q"], { _tag: "Quit" }, "q", "quit"],
  ],
  Sessions: [
    [["j", "down"], (tui) => move(tui, 1), "j k", "down, up; g G for the ends"],
    [["k", "up"], (tui) => move(tui, -1)],
    [["g"], (tui) => move(tui, -Infinity)],
    [["G"], (tui) => move(tui, Infinity)],
    ["1234567890".split(""), selectNumbered, "1-0", "row with that number"],
    [["J"], (tui) => [tui, { _tag: "JumpToNext", keepsFocus: isCovered(tui) }], "J", "jump to who needs you next"],
    [["N"], { _tag: "NewSession" }, "N", "new session"],
    [["O"], { _tag: "ResumeAll" }, "O", "reopen all lost ones"],
    [["/"], filter, "/", "filter"],
  ],
  Panels: [
    [["d"], cyclePanel, "d t", "detail, events, telemetry"],
    [["t"], (tui) => showPanel(tui, "telemetry")],
    [["l"], (tui) => page(tui, "log"), "l", "the whole event log"],
    [["escape"], back, "Esc", "back"],
  ],
}

const ALL = Object.values(BINDINGS).flat()
const find = (key: string): Binding | undefined => ALL.find(([keys]) => keys.includes(key))

/** The letters that no binding uses. Each of them focuses a request. */
export const LETTERS: ReadonlyArray<string> = "abcdefghijklmnopqrstuvwxyz".split("").filter((key) => !find(key))

/** In 0.2.0, `y` opened the options of watchdeck's own question. These keys would now select or jump to another session. */
const OPTION_KEYS = ["2", "j", "down", "enter"]
const HABIT_MS = 2000

export const press: Command = (tui, key) => {
  if (tui.now - (tui.confirmedAt ?? -Infinity) < HABIT_MS && OPTION_KEYS.includes(key))
    return [{ ...tui, confirmedAt: key === "enter" ? undefined : tui.now }, notice("y alone answers this question.")]
  const does = find(key)?.[1]
  if (does !== undefined) return typeof does === "function" ? does(tui, key) : [tui, does]
  const card = tui.cards.find(({ id }) => id === tui.lettered[LETTERS.indexOf(key)])
  return focus(tui, card)
}
