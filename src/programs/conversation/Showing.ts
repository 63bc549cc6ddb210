/** Gathers what `watchdeck show` prints, for a session on any machine. */
import * as Effect from "effect/Effect"
import * as ShowView from "../../domain/conversation/ShowView.ts"
import * as SessionList from "../../domain/sessions/SessionList.ts"
import { Conversations } from "../sessions/Conversations.ts"
import type { SessionError } from "../sessions/SessionError.ts"

/** How far back the whole task and reply are looked for. Beyond that, the row's shortened ones are shown. */
const MOST_PAGES = 10

export const gather = Effect.fnUntraced(function* (
  list: SessionList.SessionList,
  row: SessionList.Row,
  withDiff: boolean,
): Effect.fn.Return<ShowView.Shown, SessionError, Conversations> {
  const conversations = yield* Conversations
  const overview = yield* conversations.overview(row.id)
  let { items, earlier } = overview.page
  const isComplete = (): boolean => Boolean(ShowView.task(row, items) && ShowView.lastReply(row, items))
  for (let pages = 1; pages < MOST_PAGES && earlier !== null && !isComplete(); pages++) {
    const page = yield* conversations.page(row.id, earlier)
    items = [...page.items, ...items]
    earlier = page.earlier
  }
  return {
    row,
    name: SessionList.namesAmong(list.rows)(row),
    overview,
    task: ShowView.task(row, items) ?? row.task,
    lastReply: ShowView.lastReply(row, items) ?? row.lastReply,
    diff: withDiff ? yield* conversations.diff(row.id) : undefined,
  }
})
