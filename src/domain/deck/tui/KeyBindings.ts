/** What each key does while no dialog is open. */
import * as Path from "../../base/Path.ts"
import * as Text from "../../base/Text.ts"
import * as ScreenLocation from "../../terminal/ScreenLocation.ts"
import * as Model from "../Model.ts"
import * as Preferences from "../Preferences.ts"
import * as RequestQueue from "../RequestQueue.ts"
import * as Selection from "../Selection.ts"
import type { Step } from "../Step.ts"
import * as Layout from "./Layout.ts"

type Command = (model: Model.Model) => Step

const open = (model: Model.Model, dialog: Model.Dialog): Step => [{ ...model, dialog }]

const page = (model: Model.Model, topic: Model.Topic): Step => open(model, { _tag: "Page", topic, scroll: 0 })

/** A session that waits brings its request into view, unless a panel has been asked for. */
const selectAt = (model: Model.Model, cursor: number): Step => {
  const next = Selection.selectAt(model, cursor)
  const card = Model.queue(next).find(({ request }) => request.session === next.selected)
  return [model.favoured === "panel" ? next : RequestQueue.pick(next, card)]
}

const move = (model: Model.Model, step: number): Step => selectAt(model, Selection.position(model) + step)

const turnPage = (model: Model.Model, pages: number): Step => {
  const layout = Layout.of(model)
  return layout.request.rows > 0 ? [RequestQueue.scroll(model, pages)] : move(model, pages * Layout.listRows(layout))
}

const unlessDemo =
  (command: Command): Command =>
  (model) =>
    model.isDemo ? [Model.say(model, "These are samples: there are no terminals behind them.")] : command(model)

const jump = unlessDemo((model) => {
  const row = Model.selectedRow(model)
  return row === undefined
    ? [model]
    : [model, { _tag: "Jump", row, label: Model.labelOf(model, row.id), roster: model.roster }]
})

const jumpToNext: Command = (model) => {
  const row = ScreenLocation.nextNeedingAttention(model.listed, ({ id }) => id === model.jumpedTo)
  return row === undefined
    ? [Model.say(model, "No session needs you.")]
    : jump({ ...selectAt(model, model.listed.indexOf(row))[0], jumpedTo: row.id })
}

const launch = unlessDemo((model) => {
  const row = Model.selectedRow(model)
  const folder = Path.abbreviate(row?.workingCopy ?? row?.cwd ?? model.cwd, model.home)
  return open(model, { _tag: "Prompt", purpose: { _tag: "Folder" }, text: Text.plain(folder) })
})

const hide: Command = (model) => {
  const row = Model.selectedRow(model)
  if (row === undefined) return [model]
  const hidden = Model.changeTrace(model, row.id, { isHidden: true })
  return [Model.say(hidden, "Removed from the list until its status changes. r brings it back.")]
}

const reload: Command = (model) => {
  const traces = new Map([...model.traces].map(([id, trace]) => [id, { ...trace, isHidden: false, isLost: false }]))
  return [Model.say({ ...model, traces }, "Read everything again."), { _tag: "Reload" }]
}

const showPanel = (model: Model.Model, panel: Model.Panel): Step => {
  const plain = { ...model, panel, favoured: undefined }
  return [Layout.of(plain).panels.rows > 0 ? plain : { ...plain, favoured: "panel" }]
}

const cyclePanel: Command = (model) => {
  const step = Layout.of(model).panels.rows > 0 ? 1 : 0
  return showPanel(model, Model.PANELS[Model.PANELS.indexOf(model.panel) + step] ?? "detail")
}

const zoom: Command = (model) => [
  RequestQueue.disarm({ ...model, favoured: model.favoured === "request" ? undefined : "request" }),
]

const back: Command = (model) => [
  model.favoured === undefined ? { ...model, filter: "" } : RequestQueue.disarm({ ...model, favoured: undefined }),
]

export const setYolo = (model: Model.Model, isOn: boolean): Step => [
  Model.record({ ...model, isYolo: isOn, setup: { ...model.setup, isYoloAnnounced: isOn } }, [
    { project: "", text: `YOLO ${isOn ? "on" : "off"}`, tone: "warning" },
  ]),
  { _tag: "SetYolo", isOn, roster: model.roster },
]

const BINDINGS: ReadonlyArray<readonly [keys: ReadonlyArray<string>, Command]> = [
  [["j", "down"], (model) => move(model, 1)],
  [["k", "up"], (model) => move(model, -1)],
  [["g"], (model) => selectAt(model, 0)],
  [["G"], (model) => selectAt(model, Infinity)],
  [["tab"], (model) => [RequestQueue.cycle(model, 1)]],
  [["shift-tab"], (model) => [RequestQueue.cycle(model, -1)]],
  [[" ", "page-down", "ctrl-d"], (model) => turnPage(model, 1)],
  [["page-up", "ctrl-u"], (model) => turnPage(model, -1)],
  [["home"], (model) => turnPage(model, -Infinity)],
  [["end"], (model) => turnPage(model, Infinity)],
  [["y"], RequestQueue.approve],
  [["n"], RequestQueue.deny],
  [["Y"], (model) => [Model.say(model, "Requests are approved one by one, with y. ! switches YOLO on.")]],
  [["!"], (model) => (model.isYolo ? setYolo(model, false) : page(model, "yolo"))],
  [["enter", "right"], jump],
  [["J"], jumpToNext],
  [["N"], launch],
  [["x"], hide],
  [["r"], reload],
  [["z"], zoom],
  [["d"], cyclePanel],
  [["t"], (model) => showPanel(model, "telemetry")],
  [["l"], (model) => page(model, "log")],
  [["?"], (model) => page(model, "help")],
  [["I"], (model) => (model.setup.offer ? page(model, "import") : [Model.say(model, "There is nothing to import.")])],
  [["/"], (model) => open(model, { _tag: "Prompt", purpose: { _tag: "Filter" }, text: model.filter })],
  [[","], (model) => open(model, { _tag: "Settings", cursor: 0 })],
  [["s"], (model) => [model, Preferences.turn(Preferences.sound, model.setup.sources, 1)]],
  [["escape"], back],
  [["q"], (model) => [model, { _tag: "Quit" }]],
]

export const press = (model: Model.Model, key: string): Step => {
  const command = BINDINGS.find(([keys]) => keys.includes(key))?.[1]
  if (command !== undefined) return command(model)
  const numbered = /^\d$/.test(key) ? Selection.inView(model)[(Number(key) + 9) % 10] : undefined
  if (numbered !== undefined) return selectAt(model, model.listed.indexOf(numbered))
  const card = model.cards.find(({ letter }) => letter === key)
  return [RequestQueue.pick(model, card)]
}
