/** The only way in which the model changes: it takes a message, and gives the next model and some actions. */
import * as Match from "effect/Match"
import * as Answer from "../approvals/Answer.ts"
import * as ScreenLocation from "../terminal/ScreenLocation.ts"
import * as Label from "./Label.ts"
import * as Model from "./Model.ts"
import * as Orders from "./Orders.ts"
import * as Preferences from "./Preferences.ts"
import * as Reading from "./Reading.ts"
import * as Replies from "./Replies.ts"
import * as RequestQueue from "./RequestQueue.ts"
import * as Selection from "./Selection.ts"
import * as SessionChanges from "./SessionChanges.ts"
import type { Message, Step } from "./Step.ts"
import * as StoredEvents from "./StoredEvents.ts"

const NO_TERMINALS = "These are sample sessions, so they have no terminals."
const HIDDEN = "Removed from the list until its status changes. r brings it back."

const jump = (model: Model.Model): Step => {
  const row = Model.selectedRow(model)
  if (row?.status === "lost") return Orders.toSelected(model, { _tag: "Resume" })
  if (model.isDemo) return [Model.say(model, NO_TERMINALS)]
  return row ? [model, { _tag: "Jump", row, label: Model.labelOf(model, row.id), sessions: model.sessions }] : [model]
}

const jumpToNext = (model: Model.Model, keepsFocus: boolean): Step => {
  const row = ScreenLocation.nextNeedingAttention(model.listed, ({ id }) => id === model.jumpedTo)
  if (row === undefined) return [Model.say(model, "No session needs you.")]
  return jump({ ...Selection.select(model, row.id, keepsFocus), jumpedTo: row.id })
}

const hide = (model: Model.Model): Step => {
  const row = Model.selectedRow(model)
  if (row?.status === "lost") return Orders.toSelected(model, { _tag: "Dismiss" })
  return [row ? Model.say(Model.changeState(model, row.id, { isHidden: true }), HIDDEN) : model]
}

const reload = (model: Model.Model): Step => {
  const states = new Map([...model.states].map(([id, state]) => [id, { ...state, isHidden: false, isPaneGone: false }]))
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
  if (model.prompt?._tag === "LateReason") return [RequestQueue.keepReason(close(model), text)]
  if (model.prompt?._tag !== "Reason") return [model]
  return RequestQueue.send(close(model), model.prompt.card, Answer.deny(text.trim()))
}

type PromptOf<Tag> = Extract<Model.Prompt, { readonly _tag: Tag }>

/** Closes the prompt and acts on it, if one of this kind is open. */
const answer = <Tag extends Model.Prompt["_tag"]>(
  model: Model.Model,
  tag: Tag,
  act: (closed: Model.Model, prompt: PromptOf<Tag>) => Step,
): Step => {
  const isOpen = (prompt: Model.Prompt | undefined): prompt is PromptOf<Tag> => prompt?._tag === tag
  return isOpen(model.prompt) ? act(close(model), model.prompt) : [model]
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
    Filter: ({ text }): Step => [Selection.filter(model, text)],
    Jump: () => jump(model),
    Hide: () => hide(model),
    ResumeAll: () => Orders.resumeAll(model),
    Interrupt: () => Orders.interrupt(model),
    Propose: ({ kind }) => Orders.propose(model, kind),
    NewSession: () => Orders.askForTask(model),
    TypeFolder: ({ typed }) => Orders.suggest(model, typed),
    ToggleMark: (): Step => [Replies.toggleMark(model)],
    ClearMarks: (): Step => [{ ...model, marked: [] }],
    Compose: (): Step => [Replies.compose(model)],
    ShowDiff: () => Reading.showDiff(model),
    Seen: () => Reading.markRead(model),
    LookBack: ({ isNearTop }) => Reading.lookBack(model, isNearTop),
    FollowLatest: (): Step => [Reading.follow(model)],
    Focus: ({ key }): Step => [RequestQueue.pick(model, Model.cardOf(model, key))],
    Shown: ({ serial }): Step => [RequestQueue.arm(model, serial)],
    Moved: (): Step => [RequestQueue.disarm(model)],
    Approve: ({ serial }) => RequestQueue.approve(model, serial),
    Deny: ({ serial }): Step => [RequestQueue.askForReason(model, serial)],
    Submit: ({ text }) => submit(model, text),
    ListWays: ({ serial }) => RequestQueue.listWays(model, serial),
    Choose: ({ choices, texts }) =>
      answer(model, "Choice", (closed, { card }) =>
        RequestQueue.send((texts ?? []).reduce(Replies.remember, closed), card, {
          _tag: "Choose",
          choices,
          ...(texts?.some(Boolean) && { texts }),
        }),
      ),
    PickWay: ({ position }) =>
      answer(model, "Ways", (closed, { card, ways }) =>
        ways[position] ? RequestQueue.send(closed, card, ways[position].answer) : [closed],
      ),
    SendPrompt: ({ text, isNow }) =>
      answer(model, "Compose", (closed, composing) => Replies.send(closed, composing, text, isNow)),
    KeepDraft: ({ text }) => answer(model, "Compose", (closed, composing) => [Replies.keep(closed, composing, text)]),
    StartTask: ({ task }) => answer(model, "Task", (closed) => Orders.start(closed, task)),
    KeepTask: ({ task }) => answer(model, "Task", (closed) => [Orders.keepTask(closed, task)]),
    Confirm: () =>
      answer(model, "Confirm", (closed, { recipient, order }) =>
        order ? Orders.give(closed, recipient, order) : [closed],
      ),
    ConfirmYolo: () => answer(model, "Yolo", (closed) => setYolo(closed, true)),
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
    PaneGone: ({ session }): Step => [Model.changeState(model, session, { isPaneGone: true })],
    HistoryRead: ({ events }): Step => [StoredEvents.earlierRead(model, events)],
    AnswersRead: ({ events }) => StoredEvents.answersRead(model, events),
    OverviewRead: ({ session, result }): Step => [Reading.overviewRead(model, session, result)],
    PageRead: ({ session, result }): Step => [Reading.pageRead(model, session, result)],
    DiffRead: ({ session, result }): Step => [Reading.diffRead(model, session, result)],
    UndoPreviewed: ({ session, result }): Step => [Orders.previewed(model, session, result)],
    Sent: (sent) => Replies.sent(model, sent),
    Dequeued: (dequeued): Step => [Replies.dequeued(model, dequeued)],
    MaybeSent: ({ recipient, why }): Step => [Replies.maybeSent(model, recipient, why)],
    Ordered: (ordered): Step => [Orders.ordered(model, ordered)],
    Suggested: ({ typed, folders }): Step => [Orders.suggested(model, typed, folders)],
    Started: ({ task, result }): Step => [Orders.started(model, task, result)],
    Notice: ({ text, tone }): Step => [Model.say(model, Label.of(text), tone)],
  })

export const update = (model: Model.Model, message: Message, now: number): Step => {
  const [next, ...actions] = react({ ...model, now }, message)
  const [settled, ...reads] = Reading.settle(Selection.settle(RequestQueue.settle(next)))
  return [settled, ...actions, ...reads]
}
