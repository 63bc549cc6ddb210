/** What the user tells a session to do, other than in words, and the start of a new one. */
import * as Result from "effect/Result"
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import * as Address from "../sessions/Address.ts"
import type { Row } from "../sessions/SessionList.ts"
import type { UndoPreview } from "../steering/UndoPreview.ts"
import type { Task } from "../terminal/Task.ts"
import * as Label from "./Label.ts"
import * as Model from "./Model.ts"
import * as Replies from "./Replies.ts"
import type { Action, Message, Step } from "./Step.ts"

const recipientOf = (model: Model.Model, session: string): Model.Recipient => ({
  session,
  label: Model.labelOf(model, session),
})

export const give = (model: Model.Model, recipient: Model.Recipient, order: Model.Order): Step => [
  Model.say(model, `${recipient.label}: ${UNDER_WAY[order._tag]}…`),
  { _tag: "Order", recipient, order },
]

const UNDER_WAY: Readonly<Record<Model.Order["_tag"], string>> = {
  Interrupt: "interrupting",
  HandOff: "starting the handoff",
  End: "ending",
  Undo: "putting the files back",
  Resume: "reopening",
  Dismiss: "dismissing",
}

/** A key that comes this soon after the selected session has left the list was meant for that session. */
const SLIP_MS = 1500

/** These orders need no confirmation. A refused one restarts the delay, so that a held key does nothing more. */
export const toSelected = (model: Model.Model, order: Model.Order): Step => {
  if (model.selected === undefined) return [model]
  const recipient = recipientOf(model, model.selected)
  if (model.now - model.slippedAt >= SLIP_MS) return give(model, recipient, order)
  const text = `Nothing was done: the selection has only just moved to ${recipient.label}.`
  return [Model.say({ ...model, slippedAt: model.now }, text, "warning")]
}

export const interrupt = (model: Model.Model): Step => {
  const row = Model.selectedRow(model)
  return row?.status === "idle" || row?.status === "error"
    ? [Model.say(model, `${Model.labelOf(model, row.id)} has no turn to stop.`)]
    : toSelected(model, { _tag: "Interrupt" })
}

export const resumeAll = (model: Model.Model): Step => {
  const lost = model.sessions.rows.filter(({ status }) => status === "lost")
  if (lost.length === 0) return [Model.say(model, "No session is lost.")]
  return [
    Model.say(model, `Reopening ${Text.count(lost.length, "session")}, one after another…`),
    ...lost.map(({ id }): Action => ({ _tag: "Order", recipient: recipientOf(model, id), order: { _tag: "Resume" } })),
  ]
}

const QUESTIONS = {
  HandOff: ["Hand off", "The session writes a brief, and continues from it in a fresh conversation."],
  End: ["End", "The session exits, and any work in progress stops. Its conversation stays, for claude --resume."],
  Undo: ["Undo in", "Looking for what to put back…"],
} as const

/** These cannot be taken back with a key, so the user confirms them. An undo is first previewed. */
export const propose = (model: Model.Model, kind: keyof typeof QUESTIONS): Step => {
  if (model.selected === undefined) return [model]
  const recipient = recipientOf(model, model.selected)
  const [verb, text] = QUESTIONS[kind]
  const asked = { _tag: "Confirm", title: `${verb} ${recipient.label}?`, text, recipient } as const
  return kind === "Undo"
    ? [
        { ...model, prompt: { ...asked, order: undefined } },
        { _tag: "PreviewUndo", session: recipient.session },
      ]
    : [{ ...model, prompt: { ...asked, order: { _tag: kind } } }]
}

export const previewed = (
  model: Model.Model,
  session: string,
  result: Result.Result<UndoPreview, string>,
): Model.Model => {
  const { prompt } = model
  if (prompt?._tag !== "Confirm" || prompt.order !== undefined || prompt.recipient.session !== session) return model
  const news = Result.match(result, {
    onFailure: (text) => ({ text }),
    onSuccess: ({ plan, snapshot }) => ({ text: plan, order: { _tag: "Undo", snapshot } as const }),
  })
  return { ...model, prompt: { ...prompt, ...news } }
}

export const ordered = (model: Model.Model, message: Extract<Message, { _tag: "Ordered" }>): Model.Model => {
  const project = message.recipient.label
  const text = Label.of(Result.merge(message.result))
  const tone = Result.isSuccess(message.result) ? "good" : "bad"
  return Model.say(Model.record(model, [{ project, text, tone }]), `${project}: ${text}`, tone)
}

/** A new task belongs in the project, and not in the worktree of another task. */
const folderOf = ({ id, workingCopy, cwd }: Row, home: string): string => {
  const folder = (workingCopy ?? cwd).replace(/\/\.claude\/worktrees\/.*/su, "")
  const machine = Address.machine(id)
  return machine === undefined ? Path.abbreviate(folder, home) : `${machine}:${folder}`
}

/** A task that was cancelled with a prompt in it, or that could not start, comes back. */
export const askForTask = (model: Model.Model): Step => {
  const row = Model.selectedRow(model)
  const folder = Text.plain(row ? folderOf(row, model.home) : Path.abbreviate(model.cwd, model.home))
  const task = model.task ?? { folder, prompt: "", inWorktree: false }
  return suggest({ ...model, prompt: { _tag: "Task", task }, task: undefined }, "")
}

export const suggest = (model: Model.Model, typed: string): Step => [
  { ...model, suggestions: { typed, folders: [] } },
  { _tag: "Suggest", typed },
]

export const suggested = (model: Model.Model, typed: string, folders: ReadonlyArray<string>): Model.Model =>
  typed === model.suggestions.typed ? { ...model, suggestions: { typed, folders: folders.map(Text.plain) } } : model

export const keepTask = (model: Model.Model, task: Task): Model.Model =>
  task.prompt.trim() === "" ? model : Replies.remember({ ...model, task }, task.prompt)

export const start = (model: Model.Model, task: Task): Step => [
  Replies.remember(model, task.prompt),
  { _tag: "Launch", task },
]

export const started = (model: Model.Model, task: Task, result: Result.Result<string, string>): Model.Model =>
  Result.match(result, {
    onSuccess: (place) => Model.say(model, `Started in ${Label.of(place)}.`, "good"),
    onFailure: (why) => Model.say({ ...model, task }, `Not started: ${Label.of(why)}`, "bad"),
  })
