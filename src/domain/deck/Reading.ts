/** Keeps the selected session's conversation and diff in the model, and asks for them again when the session changes. */
import * as Result from "effect/Result"
import type * as Conversation from "../sessions/Conversation.ts"
import type { Row } from "../sessions/SessionList.ts"
import * as Markdown from "./Markdown.ts"
import * as Model from "./Model.ts"
import type { Step } from "./Step.ts"

/** Claude Code writes its transcript a moment after it reports an event, so each change is read a second time. */
const RECHECK_MS = 700
/** Scrolling back stops here, so that the deck's memory stays bounded. */
export const MAX_ENTRIES = 5000

const versionOf = (row: Row): string =>
  JSON.stringify([row.status, row.since, row.toolCount, row.tool, row.subagents, row.lastReply, row.staleSince])

const entryOf = (item: Conversation.Item): Model.Entry =>
  item._tag === "Reply" ? { _tag: "Reply", paragraphs: Markdown.parse(item.text) } : item

/** Starts a read if one is due. Only one at a time runs for a session, however fast it changes. */
export const settle = (model: Model.Model): Step => {
  const row = Model.selectedRow(model)
  if (row === undefined) return [{ ...model, reading: undefined }]
  const reading = Model.readingOf(model)
  if (reading?.isBusy || reading?.isPaused) return [model]
  const version = versionOf(row)
  const isChanged = version !== reading?.version
  if (!isChanged && model.now < (reading.recheckAt ?? Infinity)) return [model]
  const recheckAt = isChanged && reading !== undefined ? model.now + RECHECK_MS : undefined
  return [
    { ...model, reading: { ...reading, session: row.id, version, recheckAt, isBusy: true, isPaused: false } },
    { _tag: "ReadOverview", session: row.id },
    ...(recheckAt === undefined ? [] : [{ _tag: "Wake", afterMs: RECHECK_MS + 10 } as const]),
  ]
}

const arrived = <A>(
  model: Model.Model,
  session: string,
  result: Result.Result<A, string>,
  change: (value: A, before: Model.Reading) => Partial<Model.Reading>,
): Model.Model => {
  const { reading } = model
  if (reading?.session !== session) return model
  const news = Result.match(result, {
    onFailure: (problem) => ({ problem }),
    onSuccess: (value) => ({ ...change(value, reading), problem: undefined }),
  })
  return { ...model, reading: { ...reading, ...news, isBusy: false } }
}

export const overviewRead = (
  model: Model.Model,
  session: string,
  result: Result.Result<Conversation.Overview, string>,
): Model.Model =>
  arrived(model, session, result, ({ page, ...work }, before) =>
    before.isPaused && before.entries ? {} : { entries: page.items.map(entryOf), earlier: page.earlier, work },
  )

export const pageRead = (
  model: Model.Model,
  session: string,
  result: Result.Result<Conversation.Page, string>,
): Model.Model =>
  arrived(model, session, result, ({ items, earlier }, { entries = [] }) => ({
    entries: [...items.map(entryOf), ...entries],
    earlier,
  }))

/** While the user reads further up, the text must not move, so new messages wait. */
export const lookBack = (model: Model.Model, isNearTop: boolean): Step => {
  const reading = Model.readingOf(model)
  if (reading === undefined) return [model]
  const { session, earlier, entries = [], isBusy, problem } = reading
  const needsPage = isNearTop && earlier && !isBusy && problem === undefined && entries.length < MAX_ENTRIES
  const next = { ...model, reading: { ...reading, isPaused: true, isBusy: isBusy || Boolean(needsPage) } }
  return needsPage ? [next, { _tag: "ReadPage", session, name: earlier }] : [next]
}

export const follow = (model: Model.Model): Model.Model =>
  model.reading?.isPaused ? { ...model, reading: { ...model.reading, isPaused: false, recheckAt: model.now } } : model

export const markRead = (model: Model.Model): Step => {
  const row = Model.selectedRow(model)
  return row?.isUnread && row.staleSince === undefined ? [model, { _tag: "MarkRead", session: row.id }] : [model]
}

export const showDiff = (model: Model.Model): Step => {
  const session = model.selected
  if (session === undefined) return [model]
  const prompt = { _tag: "Diff", session, label: Model.labelOf(model, session), files: undefined } as const
  return [
    { ...model, prompt },
    { _tag: "ReadDiff", session },
  ]
}

export const diffRead = (model: Model.Model, session: string, files: Model.DiffResult): Model.Model =>
  model.prompt?._tag === "Diff" && model.prompt.session === session
    ? { ...model, prompt: { ...model.prompt, files } }
    : model
