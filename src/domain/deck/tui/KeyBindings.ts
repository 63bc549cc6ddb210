/** What each key does while no dialog is open. The help page and the requests' letters are made from this table. */
import * as Card from "../Card.ts"
import * as Model from "../Model.ts"
import * as Preferences from "../Preferences.ts"
import * as Selection from "../Selection.ts"
import type { Message } from "../Step.ts"
import * as Box from "./Box.ts"
import * as Layout from "./Layout.ts"
import type { Dialog, Topic, Tui } from "./Tui.ts"

/** The changed view, and the intents to pass to the model. */
export type Change = readonly [Tui, ...ReadonlyArray<Message>]
type Command = (tui: Tui, key: string) => Change

const notice = (text: string): Message => ({ _tag: "Notice", text, tone: "plain" })
const open = (tui: Tui, dialog: Dialog): Change => [{ ...tui, dialog }]
const page = (tui: Tui, topic: Topic): Change => open(tui, { _tag: "Page", topic, scroll: 0 })
const isCovered = (tui: Tui): boolean => tui.enlarged === "panel"
const uncover = (tui: Tui): Tui => (isCovered(tui) ? { ...tui, enlarged: undefined } : tui)

const move = (tui: Tui, step: number): Change => {
  const row = tui.listed[Box.clamp(Selection.position(tui) + step, 0, tui.listed.length - 1)]
  return [tui, { _tag: "Select", session: row?.id, keepsFocus: isCovered(tui) }]
}

const selectNumbered: Command = (tui, digit) => {
  const row = Layout.rowsInView(tui)[(Number(digit) + 9) % 10]
  return row ? [tui, { _tag: "Select", session: row.id, keepsFocus: isCovered(tui) }] : [tui]
}

const focus = (tui: Tui, card: Card.Card | undefined): Change =>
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

/** First uncovers the request, then scrolls to its end, and only then approves it. */
const approve: Command = (tui) => {
  if (tui.focus && Layout.requestRoom(tui).rows === 0) return [uncover(tui)]
  const isUnread = Model.focused(tui)?.stage === "open" && !tui.focus?.isSubstitute && !Layout.isReadToEnd(tui)
  return isUnread ? turnPage(tui, 1) : [tui, { _tag: "Approve", serial: tui.focus?.serial }]
}

const deny: Command = (tui) =>
  Layout.fits(tui.size) ? [uncover(tui), { _tag: "Deny", serial: tui.focus?.serial }] : [tui]

const showPanel = (tui: Tui, panel: Layout.Panel): Change => {
  const plain = { ...tui, panel, enlarged: undefined }
  return [Layout.of(plain).panels.rows > 0 ? plain : { ...plain, enlarged: "panel" }]
}

const cyclePanel: Command = (tui) => {
  const step = Layout.of(tui).panels.rows > 0 ? 1 : 0
  return showPanel(tui, Layout.PANELS[Layout.PANELS.indexOf(tui.panel) + step] ?? "detail")
}

const HIDDEN = notice("Removed from the list until its status changes. r brings it back.")
const hide: Command = (tui) => (tui.selected ? [tui, { _tag: "Hide" }, HIDDEN] : [tui])
const zoom: Command = (tui) => [{ ...tui, enlarged: tui.enlarged === "request" ? undefined : "request" }]
const filter: Command = (tui) => open(tui, { _tag: "Prompt", purpose: { _tag: "Filter" }, text: tui.filter })
const back: Command = (tui) => (tui.enlarged ? [{ ...tui, enlarged: undefined }] : [tui, { _tag: "Filter", text: "" }])
const review: Command = (tui) => (tui.setup.offer ? page(tui, "import") : [tui, notice("There is nothing to import.")])

/** A key sends an intent, or runs a command if it depends on the view. With a label, it is on the help page. */
type Binding = readonly [keys: ReadonlyArray<string>, does: Message | Command, label?: string, help?: string]

export const BINDINGS: Readonly<Record<"Requests" | "Rules" | "Deck" | "Sessions" | "Panels", Array<Binding>>> = {
  Requests: [
    [["y"], approve, "y", "approve, answer or read on"],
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
  Rules: [
    [["!"], { _tag: "ToggleYolo" }, "!", "YOLO on or off"],
    [["I"], review, "I", "import Clorch's rules"],
    [["r"], { _tag: "Reload" }, "r", "read all files again"],
  ],
  Deck: [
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
    [["enter", "right"], { _tag: "Jump" }, "Enter", "jump to its terminal"],
    [["J"], (tui) => [tui, { _tag: "JumpToNext", keepsFocus: isCovered(tui) }], "J", "jump to who needs you next"],
    [["N"], { _tag: "NewSession" }, "N", "new session"],
    [["x"], hide, "x", "remove from the list"],
    [["/"], filter, "/", "filter"],
  ],
  Panels: [
    [["d"], cyclePanel, "d", "detail, events, telemetry"],
    [["t"], (tui) => showPanel(tui, "telemetry"), "t", "telemetry"],
    [["l"], (tui) => page(tui, "log"), "l", "the whole event log"],
    [["escape"], back, "Esc", "back"],
  ],
}

const ALL = Object.values(BINDINGS).flat()
const find = (key: string): Binding | undefined => ALL.find(([keys]) => keys.includes(key))

/** The letters that no binding uses. Each of them focuses a request. */
export const LETTERS: ReadonlyArray<string> = "abcdefghijklmnopqrstuvwxyz".split("").filter((key) => !find(key))

export const press: Command = (tui, key) => {
  const does = find(key)?.[1]
  if (does !== undefined) return typeof does === "function" ? does(tui, key) : [tui, does]
  const card = tui.cards.find(({ id }) => id === tui.lettered[LETTERS.indexOf(key)])
  return focus(tui, card)
}
