/** The only way in which the model changes: it takes a message, and gives the next model and some actions. */
import * as Match from "effect/Match"
import * as Answer from "../approvals/Answer.ts"
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import * as ScreenLocation from "../terminal/ScreenLocation.ts"
import * as Label from "./Label.ts"
import * as Model from "./Model.ts"
import * as Preferences from "./Preferences.ts"
import * as RequestQueue from "./RequestQueue.ts"
import * as Selection from "./Selection.ts"
import * as SessionChanges from "./SessionChanges.ts"
import type { Message, Step } from "./Step.ts"

const NO_TERMINALS = "These are sample sessions, so they have no terminals."

const jump = (model: Model.Model): Step => {
  const row = Model.selectedRow(model)
  if (model.isDemo) return [Model.say(model, NO_TERMINALS)]
  return row ? [model, { _tag: "Jump", row, label: Model.labelOf(model, row.id), sessions: model.sessions }] : [model]
}

const jumpToNext = (model: Model.Model, keepsFocus: boolean): Step => {
  const row = ScreenLocation.nextNeedingAttention(model.listed, ({ id }) => id === model.jumpedTo)
  if (row === undefined) return [Model.say(model, "No session needs you.")]
  return jump({ ...Selection.select(model, row.id, keepsFocus), jumpedTo: row.id })
}

const askForFolder = (model: Model.Model): Step => {
  const row = Model.selectedRow(model)
  const text = Text.plain(Path.abbreviate(row?.workingCopy ?? row?.cwd ?? model.cwd, model.home))
  return [model.isDemo ? Model.say(model, NO_TERMINALS) : { ...model, prompt: { _tag: "Folder", text } }]
}

const reload = (model: Model.Model): Step => {
  const states = new Map([...model.states].map(([id, state]) => [id, { ...state, isHidden: false, isLost: false }]))
  return [Model.say({ ...model, states }, "All files were read again."), { _tag: "Reload" }]
}

const setYolo = (model: Model.Model, isOn: boolean): Step => {
  const next = { ...model, isYolo: isOn, setup: { ...model.setup, isYoloAnnounced: isOn } }
  const logged = Model.record(next, [{ project: "", text: `YOLO ${isOn ? "on" : "off"}`, tone: "warning" }])
  return [logged, { _tag: "SetYolo", isOn, sessions: model.sessions }]
}

/** The prompt may have covered the focused request, and another one may have replaced it meanwhile. */
const close = (model: Model.Model): Model.Model => RequestQueue.disarm({ ...model, prompt: undefined })

const submit = (model: Model.Model, text: string): Step => {
  if (model.prompt?._tag === "Folder") return [close(model), { _tag: "Launch", folder: text }]
  if (model.prompt?._tag === "LateReason") return [RequestQueue.keepReason(close(model), text)]
  if (model.prompt?._tag !== "Reason") return [model]
  return RequestQueue.send(close(model), model.prompt.card, Answer.deny(text.trim()))
}

const importRules = (model: Model.Model, withRules: boolean): Step => {
  const { offer } = model.setup
  if (offer === undefined) return [model]
  return [model, { _tag: "Import", offer: withRules ? offer : { ...offer, text: "rules: []\n", ruleCount: 0 } }]
}

const react = (model: Model.Model, message: Message): Step =>
  Match.valueTags(message, {
    Select: ({ session, keepsFocus }): Step => [Selection.select(model, session, keepsFocus)],
    JumpToNext: ({ keepsFocus }) => jumpToNext(model, keepsFocus),
    Filter: ({ text }): Step => [{ ...model, filter: text }],
    Jump: () => jump(model),
    Hide: (): Step => [Model.changeState(model, model.selected ?? "", { isHidden: true })],
    NewSession: () => askForFolder(model),
    Focus: ({ key }): Step => [RequestQueue.pick(model, Model.cardOf(model, key))],
    Shown: ({ serial }): Step => [RequestQueue.arm(model, serial)],
    Moved: (): Step => [RequestQueue.disarm(model)],
    Approve: ({ serial }) => RequestQueue.approve(model, serial),
    Deny: ({ serial }): Step => [RequestQueue.askForReason(model, serial)],
    Submit: ({ text }) => submit(model, text),
    Choose: ({ choices }): Step =>
      model.prompt?._tag === "Choice"
        ? RequestQueue.send(close(model), model.prompt.card, Answer.choose(choices))
        : [model],
    ConfirmYolo: (): Step => (model.prompt?._tag === "Yolo" ? setYolo(close(model), true) : [model]),
    Cancel: (): Step => [close(model)],
    ChangeSetting: ({ preference, step }): Step => [model, Preferences.change(preference, model.setup.sources, step)],
    Import: ({ withRules }) => importRules(model, withRules),
    ToggleYolo: (): Step => (model.isYolo ? setYolo(model, false) : [{ ...model, prompt: { _tag: "Yolo" } }]),
    Reload: () => reload(model),
    Quit: (): Step => [model, { _tag: "Quit" }],
    Tick: () => SessionChanges.tick(model),
    SessionsRead: ({ sessions }) => SessionChanges.sessionsRead(model, sessions),
    SetupRead: ({ setup }): Step => [{ ...model, setup }],
    Ruled: ({ request, ruling }): Step => [SessionChanges.ruled(model, request, ruling)],
    FileRead: ({ request, text }): Step => [RequestQueue.compare(model, request, text)],
    Answered: (answered): Step => [SessionChanges.answered(model, answered)],
    Lost: ({ session }): Step => [Model.changeState(model, session, { isLost: true })],
    Notice: ({ text, tone }): Step => [Model.say(model, Label.of(text), tone)],
  })

export const update = (model: Model.Model, message: Message, now: number): Step => {
  const [next, ...actions] = react({ ...model, now }, message)
  return [Selection.settle(RequestQueue.settle(next)), ...actions]
}
