/** Prompts that the user writes for one session or for the marked ones. No typed text is ever dropped. */
import * as Result from "effect/Result"
import type { Delivery } from "../steering/Prompt.ts"
import * as Reasons from "../steering/Reasons.ts"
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
  const target = model.selected ?? model.focus?.session
  const sessions = model.marked.length > 0 ? model.marked : [target].filter((id) => id !== undefined)
  const recipients = sessions.map((session) => ({ session, label: Model.labelOf(model, session) }))
  if (recipients.length === 0) return Model.say(model, "There is no session to write to.")
  // A draft for one session must not be offered to the others.
  const [draft = "", ...others] = sessions.map((session) => model.drafts.get(session) ?? "")
  const text = others.every((other) => other === draft) ? draft : ""
  return { ...model, prompt: { _tag: "Compose", recipients, text } }
}

/** Adds a text to those that ↑ brings back. */
export const remember = (model: Model.Model, text: string): Model.Model =>
  text.trim() === ""
    ? model
    : { ...model, written: [...model.written.filter((it) => it !== text), text].slice(-MAX_RECALLED) }

/** Replaces the part of a session's draft that the user had before them. Whatever else is in it stays. */
const redraft = (model: Model.Model, session: string, before: string, after: string): Model.Model => {
  const rest = (model.drafts.get(session) ?? "").replace(before, "")
  const parts = [rest.trim(), after].filter((part) => part.trim() !== "")
  const drafts = new Map(model.drafts).set(session, parts.join("\n\n"))
  if (parts.length === 0) drafts.delete(session)
  return { ...model, drafts }
}

type Composing = Extract<Model.Prompt, { readonly _tag: "Compose" }>

const redraftAll = (model: Model.Model, { recipients, text: before }: Composing, after: string): Model.Model =>
  recipients.reduce((next, { session }) => redraft(next, session, before, after), model)

export const keep = (model: Model.Model, composing: Composing, text: string): Model.Model =>
  remember(redraftAll(model, composing, text), text)

export const send = (model: Model.Model, composing: Composing, text: string, isNow: boolean): Step => {
  const { recipients } = composing
  const undelivered = new Map(model.undelivered)
  for (const { session } of recipients) undelivered.delete(session)
  const cleared = { ...redraftAll(model, composing, ""), undelivered }
  if (text.trim() === "") return [cleared]
  const names = recipients.map(({ label }) => label).join(", ")
  return [
    Model.say({ ...remember(cleared, text), marked: [] }, `Sending to ${names}…`),
    ...recipients.map((recipient): Action => ({ _tag: "Send", recipient, text, isNow })),
  ]
}

/** The reason also stays on the session, because the next key clears a notice. */
const notDelivered = (model: Model.Model, { recipient, text }: Model.Queued, reason: string): Model.Model => {
  const { label, session } = recipient
  const why = Label.of(reason)
  const kept = {
    ...redraft(remember(model, text), session, "", text),
    undelivered: new Map(model.undelivered).set(session, { why, task: model.states.get(session)?.row.task }),
  }
  const logged = Model.record(kept, [{ project: label, text: `not sent: ${why}`, tone: "bad" }])
  const keys = model.states.has(session) ? "R" : "R, then ↑,"
  return Model.say(logged, `Not sent to ${label}, and ${keys} brings your text back. ${why}`, "bad")
}

export const sent = (model: Model.Model, { id, recipient, text, result }: Extract<Message, { _tag: "Sent" }>): Step => {
  const prompt = { id, recipient, text }
  if (Result.isFailure(result)) return [notDelivered(model, prompt, result.failure)]
  const [project, news] = [recipient.label, NEWS[result.success]]
  const logged = Model.record(model, [{ project, text: `${news}: ${Label.excerpt(text)}`, tone: "plain" }])
  // With several recipients, one's success must not hide another's failure.
  const isFailureShown = model.flash?.tone === "bad" && model.now < model.flash.until
  const told = isFailureShown ? logged : Model.say(logged, `${project}: ${news}.`, "good")
  if (result.success === "started") return [told]
  return [
    { ...told, queued: [...told.queued, prompt] },
    { _tag: "AwaitStart", prompt },
  ]
}

export const dequeued = (
  before: Model.Model,
  { prompt, result }: Extract<Message, { _tag: "Dequeued" }>,
): Model.Model => {
  const model = { ...before, queued: before.queued.filter(({ id }) => id !== prompt.id) }
  if (Result.isFailure(result)) return maybeSent(model, prompt.recipient, result.failure)
  const reason = result.success
  if (reason === null) return model
  return reason.includes(Reasons.MAY_HAVE_ARRIVED)
    ? maybeSent(model, prompt.recipient, reason)
    : notDelivered(model, prompt, reason)
}

/** The text does not become a draft, because sending it again could deliver it twice. */
export const maybeSent = (model: Model.Model, { label }: Model.Recipient, why: string): Model.Model => {
  const text = `${Label.of(why)} Read the conversation before you send it again.`
  return Model.say(Model.record(model, [{ project: label, text, tone: "bad" }]), `${label}: ${text}`, "bad")
}

/** What is still unsent when the deck closes. */
export const unsent = ({ drafts, task }: Model.Model): ReadonlyArray<string> =>
  [...new Set([...drafts.values(), task?.prompt ?? ""])].filter((text) => text.trim() !== "")
