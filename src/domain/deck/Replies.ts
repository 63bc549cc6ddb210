/** Prompts that the user writes for one session or for the marked ones. No typed text is ever dropped. */
import * as Result from "effect/Result"
import type { Delivery } from "../steering/Prompt.ts"
import * as Label from "./Label.ts"
import * as Model from "./Model.ts"
import type { Action, Message, Step } from "./Step.ts"

const MAX_RECALLED = 50

const NEWS: Readonly<Record<Delivery, string>> = {
  started: "sent",
  entered: "sent into the running turn",
  queued: "queued until its turn ends",
}

export const toggleMark = (model: Model.Model): Model.Model => {
  const { selected, marked } = model
  if (selected === undefined) return model
  return {
    ...model,
    marked: marked.includes(selected) ? marked.filter((id) => id !== selected) : [...marked, selected],
  }
}

/** The recipients are fixed here, so that a list that changes meanwhile cannot redirect the text. */
export const compose = (model: Model.Model): Model.Model => {
  const sessions = model.marked.length > 0 ? model.marked : [model.selected].filter((id) => id !== undefined)
  const recipients = sessions.map((session) => ({ session, label: Model.labelOf(model, session) }))
  if (recipients.length === 0) return Model.say(model, "There is no session to write to.")
  const text = sessions.map((session) => model.drafts.get(session)).find(Boolean) ?? ""
  return { ...model, prompt: { _tag: "Compose", recipients, text } }
}

/** Adds a text to those that ↑ brings back. */
export const remember = (model: Model.Model, text: string): Model.Model =>
  text.trim() === ""
    ? model
    : { ...model, written: [...model.written.filter((it) => it !== text), text].slice(-MAX_RECALLED) }

const setDraft = (model: Model.Model, recipients: ReadonlyArray<Model.Recipient>, text: string): Model.Model => {
  const drafts = new Map(model.drafts)
  for (const { session } of recipients)
    if (text.trim() === "") drafts.delete(session)
    else drafts.set(session, text)
  return { ...model, drafts }
}

export const keep = (model: Model.Model, recipients: ReadonlyArray<Model.Recipient>, text: string): Model.Model =>
  remember(setDraft(model, recipients, text), text)

export const send = (
  model: Model.Model,
  recipients: ReadonlyArray<Model.Recipient>,
  text: string,
  isNow: boolean,
): Step => {
  const cleared = setDraft(model, recipients, "")
  if (text.trim() === "") return [cleared]
  const names = recipients.map(({ label }) => label).join(", ")
  return [
    Model.say({ ...remember(cleared, text), marked: [] }, `Sending to ${names}…`),
    ...recipients.map((recipient): Action => ({ _tag: "Send", recipient, text, isNow })),
  ]
}

export const sent = (model: Model.Model, message: Extract<Message, { _tag: "Sent" }>): Model.Model => {
  const { recipient, text, result } = message
  const { label: project, session } = recipient
  if (Result.isSuccess(result)) {
    const news = NEWS[result.success]
    const logged = Model.record(model, [{ project, text: `${news}: ${Label.excerpt(text)}`, tone: "plain" }])
    // With several recipients, one's success must not hide another's failure.
    return model.flash?.tone === "bad" && model.now < model.flash.until
      ? logged
      : Model.say(logged, `${project}: ${news}.`, "good")
  }
  const why = Label.of(result.failure)
  const kept = model.drafts.has(session) ? model : setDraft(model, [recipient], text)
  const logged = Model.record(kept, [{ project, text: `not sent: ${why}`, tone: "bad" }])
  return Model.say(logged, `Not sent to ${project}. ${why} R, then ↑, brings your text back.`, "bad")
}

/** The text does not become a draft, because sending it again could deliver it twice. */
export const maybeSent = (model: Model.Model, { label }: Model.Recipient, why: string): Model.Model => {
  const text = `${Label.of(why)} Read the conversation before you send it again.`
  return Model.say(Model.record(model, [{ project: label, text, tone: "bad" }]), `${label}: ${text}`, "bad")
}

/** What is still unsent when the deck closes. */
export const unsent = ({ drafts, task }: Model.Model): ReadonlyArray<string> =>
  [...new Set([...drafts.values(), task?.prompt ?? ""])].filter((text) => text.trim() !== "")
