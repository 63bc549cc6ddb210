/** Builds a page of a conversation from a transcript's rows, which it is given from the newest to the oldest. */
import * as LiveBranch from "../claude/LiveBranch.ts"
import * as Transcript from "../claude/Transcript.ts"
import * as GuardMessages from "../guard/GuardMessages.ts"
import * as CallSummary from "../sessions/CallSummary.ts"
import type { Item, Page } from "../sessions/Conversation.ts"
import * as Exchange from "../sessions/Exchange.ts"

/** From here on, a page begins at the next prompt or reply. */
const ENOUGH_ITEMS = 60
const MOST_ITEMS = 200
/** For a page, and for one reply. */
const MOST_CHARACTERS = 200_000
const PROMPT_LENGTH = 20_000
const NOTE_LENGTH = 300
/** More than the rows of one batch of parallel calls. */
const MOST_SIDE_ROWS = 64
const LONGEST_SIDE_ROW = 256 * 1024

type Call = Transcript.Entry & { readonly _tag: "Call" }
type Outcome = (Item & { readonly _tag: "Call" })["outcome"]

export interface PageBuilder {
  readonly walk: LiveBranch.Walk
  /** Oldest first. */
  readonly items: ReadonlyArray<Item>
  readonly characters: number
  /** No prompt or reply follows, so a call without a result is still running. */
  readonly isAtEnd: boolean
  /** By the id of the call, which is still to come. */
  readonly outcomes: Readonly<Record<string, Outcome>>
  /** The rows off the live branch since the last row on it. They were taken back, or belong to parallel calls. */
  readonly sideRows: ReadonlyArray<string>
  readonly sideCalls: ReadonlyArray<Call>
}

/** Where an earlier page ends: at the row with this id, which lies before this offset. */
export interface Cursor {
  readonly offset: number
  readonly uuid: string
}

export const cursor = (name: string): Cursor | undefined => {
  const [, offset, uuid] = /^(\d{1,15}):([^"]{1,100})$/.exec(name) ?? []
  return uuid === undefined ? undefined : { offset: Number(offset), uuid }
}

export const begin = (from: Cursor | undefined): PageBuilder => ({
  walk: from === undefined ? LiveBranch.start : { _tag: "Seeking", uuid: from.uuid },
  items: [],
  characters: 0,
  isAtEnd: from === undefined,
  outcomes: {},
  sideRows: [],
  sideCalls: [],
})

const isDeclined = (text: string): boolean =>
  text.startsWith("The user doesn't want to") ||
  (["en", "de"] as const).some((language) => {
    const { declined, expired, worktree } = GuardMessages.refused[language]
    return [declined, expired, worktree, GuardMessages.denied[language]("")].some((own) => text.includes(own))
  })

const outcomesIn = (entries: ReadonlyArray<Transcript.Happening>): PageBuilder["outcomes"] =>
  Object.fromEntries(
    entries
      .filter((entry) => entry._tag === "Result")
      .map(({ id, isError, text }) => [id, !isError ? "done" : isDeclined(text.slice(0, 500)) ? "declined" : "failed"]),
  )

const note = (text: string): Item => ({
  _tag: "Note",
  text: Exchange.beginning(text, NOTE_LENGTH).replace(/\s+/g, " "),
})

const itemsOf = (entry: Transcript.Happening, { outcomes, isAtEnd }: PageBuilder): ReadonlyArray<Item> => {
  switch (entry._tag) {
    case "Request":
      return [{ _tag: "Prompt", text: Exchange.beginning(entry.text, PROMPT_LENGTH) }]
    case "Reply":
      return [{ _tag: "Reply", text: Exchange.ends(entry.text, MOST_CHARACTERS) }]
    case "Call": {
      const outcome = outcomes[entry.id] ?? (isAtEnd ? "open" : "done")
      return [
        { _tag: "Call", tool: Exchange.beginning(entry.tool, 100), summary: CallSummary.of(entry.input), outcome },
      ]
    }
    case "Summary":
      return [note(entry.text.includes(Transcript.RESTORED_OPENING) ? "A handoff brief was restored." : "Compacted.")]
    case "Note":
      return [note(entry.text)]
    case "Result":
      return []
  }
}

const isCall = (entry: Transcript.Happening): entry is Call => entry._tag === "Call"
const isSaid = (item: Item | undefined): boolean => item?._tag === "Prompt" || item?._tag === "Reply"

/** The reader cuts a row of many megabytes, such as a prompt with pictures, and it then no longer parses. */
const isCutMessage = (row: string): boolean =>
  /"type": ?"(user|assistant)"/.test(row.slice(0, 400)) && !row.includes("tool_result") && !Transcript.isWhole(row)

const take = (before: PageBuilder, row: string): PageBuilder => {
  const [own, side] = [Transcript.happenings(row), before.sideRows.flatMap(Transcript.entries)]
  const sideCalls = [...side.filter(isCall), ...before.sideCalls].slice(0, MOST_SIDE_ROWS)
  // Calls of one reply are all live, though the branch leads through only some of them.
  const isSibling = ({ reply }: Call): boolean => reply !== "" && own.some((it) => isCall(it) && it.reply === reply)
  const builder = { ...before, outcomes: { ...before.outcomes, ...outcomesIn([...side, ...own]) } }
  const items =
    own.length === 0 && before.walk._tag === "Seeking" && isCutMessage(row)
      ? [note("A message is too large to show.")]
      : [...own, ...sideCalls.filter(isSibling)].flatMap((entry) => itemsOf(entry, builder))
  return {
    ...builder,
    items: [...items, ...before.items],
    characters: items.reduce((sum, item) => sum + ("text" in item ? item.text.length : 0), before.characters),
    isAtEnd: before.isAtEnd && !items.some(isSaid),
    sideRows: [],
    sideCalls: sideCalls.filter((call) => !isSibling(call)),
  }
}

export const step = (builder: PageBuilder, row: string): PageBuilder => {
  const [place, walk] = LiveBranch.step(builder.walk, row)
  if (place === "unlinked") return Transcript.isMessage(row) ? take(builder, row) : builder
  if (place === "live") return { ...take(builder, row), walk }
  if (row.length > LONGEST_SIDE_ROW) return builder
  return { ...builder, sideRows: [row, ...builder.sideRows].slice(0, MOST_SIDE_ROWS) }
}

/** Whether it needs no more rows. After a compaction's row, the next row has no name, so no page can end there. */
export const isDone = ({ walk, items, characters }: PageBuilder): boolean => {
  const isFull = items.length >= (isSaid(items[0]) ? ENOUGH_ITEMS : MOST_ITEMS) || characters >= MOST_CHARACTERS
  return walk._tag === "Finished" || (isFull && (walk._tag === "Seeking" || items.length >= 2 * MOST_ITEMS))
}

/** `offset` lies behind all rows that it has not been given. It is nothing if there are none. */
export const finish = ({ walk, items }: PageBuilder, offset: number | undefined): Page => ({
  items,
  earlier: walk._tag === "Seeking" && offset !== undefined ? `${offset}:${walk.uuid}` : null,
})
