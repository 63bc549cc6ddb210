/** The dialogs that are read and scrolled. */
import * as Line from "../../base/Line.ts"
import * as Path from "../../base/Path.ts"
import * as Text from "../../base/Text.ts"
import * as Card from "../Card.ts"
import * as Label from "../Label.ts"
import type * as Model from "../Model.ts"
import * as Box from "./Box.ts"
import * as Panels from "./Panels.ts"
import * as Style from "./Style.ts"

export interface Page {
  readonly title: string
  readonly lines: ReadonlyArray<Line.Line>
}

type Group = readonly [name: string, ...ReadonlyArray<Style.Hint>]

const LEFT: ReadonlyArray<Group> = [
  [
    "Requests",
    ["y", "approve, answer or read on"],
    ["n", "deny, with a reason"],
    ["Tab", "next request"],
    [`${Card.LETTERS.slice(0, 3)}…`, "the request so marked"],
    ["Space", "scroll; PgUp, Home, End"],
    ["z", "fill the screen with it"],
  ],
  ["Rules", ["!", "YOLO on or off"], ["I", "import Clorch's rules"], ["r", "read all files again"]],
  ["Deck", [",", "settings"], ["s", "sound on or off"], ["q", "quit"]],
]

const RIGHT: ReadonlyArray<Group> = [
  [
    "Sessions",
    ["j k", "down, up; g G for the ends"],
    ["1-0", "the row so numbered"],
    ["Enter", "jump to its terminal"],
    ["J", "jump to who needs you next"],
    ["N", "new session"],
    ["x", "remove from the list"],
    ["/", "filter"],
  ],
  ["Panels", ["d", "detail, events, telemetry"], ["t", "telemetry"], ["l", "the whole event log"], ["Esc", "back"]],
]

const keys = (groups: ReadonlyArray<Group>): ReadonlyArray<Line.Line> =>
  groups
    .flatMap(([name, ...hints]) => [
      [],
      Style.title(name),
      ...hints.map(([key, meaning]) => Style.hints([[key.padEnd(6), meaning]])),
    ])
    .slice(1)

const help = (columns: number): ReadonlyArray<Line.Line> => {
  const [left, right] = [keys(LEFT), keys(RIGHT)]
  return columns < 72
    ? [...left, [], ...right]
    : left.map((line, row) => [...Line.fit(line, columns >> 1), ...(right[row] ?? [])])
}

const YOLO = `Every permission request of every session is approved without you, those that wait now too.

Still left to you: watchdeck's own questions, the model's questions, plans, and whatever a deny or ask rule matches.

YOLO ends when you press ! again or close the deck.`

const importing = ({ setup: { offer }, home }: Model.Model, columns: number): ReadonlyArray<Line.Line> => {
  if (offer === undefined) return []
  const [from, to] = [offer.from, offer.to].map((path) => Label.of(Path.abbreviate(path, home)))
  const bullet = { line: Line.span("· ", Style.ACCENT), more: Line.span("  ") }
  return [
    ...Box.wrap(`Copies ${Text.count(offer.ruleCount, "rule")} from ${from} to ${to}.\n`, columns),
    Style.title(offer.changes.length === 0 ? "They mean the same here." : "What changes its meaning:"),
    ...offer.changes.flatMap(({ line, text }) => Box.wrap(Label.of(`line ${line}: ${text}`), columns, {}, bullet)),
  ]
}

export const of = (model: Model.Model, topic: Model.Topic, columns: number): Page => {
  switch (topic) {
    case "help":
      return { title: "Keys", lines: help(columns) }
    case "log":
      return { title: "Events, newest first", lines: model.log.map((it) => Panels.logLine(it, model.now)).toReversed() }
    case "import":
      return { title: "Import Clorch's rules?", lines: importing(model, columns) }
    case "yolo":
      return { title: "Switch YOLO on?", lines: Box.wrap(YOLO, columns) }
  }
}
