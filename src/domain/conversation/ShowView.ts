/** What `watchdeck show` prints. */
import * as SessionsView from "../approvals/SessionsView.ts"
import * as Line from "../base/Line.ts"
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import type { FileDiff, Item, Overview } from "../sessions/Conversation.ts"
import * as Exchange from "../sessions/Exchange.ts"
import type { Row } from "../sessions/SessionList.ts"

export interface Shown {
  readonly row: Row
  readonly name: string
  readonly overview: Overview
  readonly task: string | undefined
  readonly lastReply: string | undefined
  /** Only if it was asked for. */
  readonly diff: ReadonlyArray<FileDiff> | undefined
}

/** The whole of the newest text that the row holds shortened, or of the newest one at all if the row holds none. */
const whole = (texts: ReadonlyArray<string>, short: string | undefined): string | undefined => {
  if (short === undefined) return texts.at(-1)
  if (!short.includes("…")) return short
  const [head, tail] = [short.slice(0, short.indexOf("…")), short.slice(short.lastIndexOf("…") + 1)]
  return texts.findLast((text) => text.startsWith(head) && text.endsWith(tail))
}

const textsOf = (items: ReadonlyArray<Item>, tag: "Prompt" | "Reply"): ReadonlyArray<string> =>
  items.flatMap((item) => (item._tag === tag ? [item.text] : []))

/** Nothing if it lies before these items. */
export const task = (row: Row, items: ReadonlyArray<Item>): string | undefined =>
  whole(
    textsOf(items, "Prompt").filter((prompt) => !Exchange.isShortReply(prompt)),
    row.task,
  )

export const lastReply = (row: Row, items: ReadonlyArray<Item>): string | undefined =>
  whole(textsOf(items, "Reply"), row.lastReply)

/** These fields are public. */
export const json = ({ row, name, overview, task, lastReply, diff }: Shown): object => ({
  ...SessionsView.fields(row, name),
  task: task ?? null,
  lastReply: lastReply ?? null,
  files: overview.files,
  todos: overview.todos,
  runningSubagents: overview.subagents,
  ...(diff && { diff }),
})

const TODO_MARKS = { pending: "[ ]", in_progress: "[>]", completed: "[x]" } as const
const ROW_STYLES = { " ": {}, "-": { color: "red" }, "+": { color: "green" }, "·": { dim: true } } as const

const section = (title: string, lines: ReadonlyArray<string>): ReadonlyArray<Line.Line> =>
  lines.length === 0
    ? []
    : [[], [Line.span(title, { bold: true })], ...lines.map((it) => [Line.span(`  ${it}`.trimEnd())])]

const linesOf = (text: string | undefined): ReadonlyArray<string> =>
  text === undefined ? [] : Text.visible(text.replaceAll("\r\n", "\n")).split("\n")

const relative = ({ workingCopy, cwd }: Row, path: string): string =>
  Text.plain(path.startsWith(`${workingCopy ?? cwd}/`) ? path.slice((workingCopy ?? cwd).length + 1) : path)

const diffLines = (row: Row, { path, note, rows }: FileDiff): ReadonlyArray<Line.Line> => [
  [],
  [
    Line.span(relative(row, path), { bold: true }),
    Line.span(note === null ? "" : `  ${Text.plain(note)}`, { dim: true }),
  ],
  ...rows.map(({ mark, number, text }) => [
    Line.span(`${number ?? ""} `.padStart(6), { dim: true }),
    Line.span(`${mark} ${Text.plain(text)}`.trimEnd(), ROW_STYLES[mark]),
  ]),
]

export const lines = ({ row, name, overview, task, lastReply, diff }: Shown, now: number): ReadonlyArray<Line.Line> => {
  const machine = SessionsView.machine(row, now)
  const place = [row.cwd, row.branch && `on ${row.branch}`, machine !== "-" && `at ${machine}`].filter(Boolean)
  const state = [
    `${row.status} for ${Time.span(now - row.since)}`,
    row.isUnread && "unread",
    row.context && `context ${row.context.percent}%`,
    row.handoffAt !== undefined && row.handoffAt > now && `handoff in ${Time.left(row.handoffAt, now)}`,
  ].filter(Boolean)
  const obstacle = SessionsView.obstacle(row)
  return [
    [Line.span(name, { bold: true }), Line.span(`  ${Text.plain(row.id)}`, { dim: true })],
    [Line.span(Text.plain(place.join(" ")))],
    [Line.span(state.join(", "))],
    ...(obstacle === undefined ? [] : [[Line.span(obstacle, { color: "red" })]]),
    ...section("Task", linesOf(task)),
    ...section("Last reply", linesOf(lastReply)),
    ...section("Waiting for", row.pending.map(SessionsView.request)),
    ...section(
      "Todos",
      overview.todos.map(({ status, text }) => `${TODO_MARKS[status]} ${Text.plain(text)}`),
    ),
    ...section(
      "Subagents",
      overview.subagents.map(({ type, description }) => Text.plain(`${type}: ${description}`)),
    ),
    ...section(
      "Changed files",
      overview.files.map((path) => relative(row, path)),
    ),
    ...(diff ?? []).flatMap((file) => diffLines(row, file)),
  ]
}
