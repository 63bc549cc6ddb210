/** The dialogs that only show text: the help, the event log, the import, a diff and the confirmations. */
import * as Line from "../../base/Line.ts"
import * as Path from "../../base/Path.ts"
import * as Text from "../../base/Text.ts"
import * as Label from "../Label.ts"
import type { LogEntry } from "../Model.ts"
import * as Box from "./Box.ts"
import * as DiffLines from "./DiffLines.ts"
import * as KeyBindings from "./KeyBindings.ts"
import * as Panels from "./Panels.ts"
import * as SessionPane from "./SessionPane.ts"
import * as Style from "./Style.ts"
import type { Topic, Tui } from "./Tui.ts"

export interface Page {
  readonly title: string
  readonly lines: ReadonlyArray<Line.Line>
  /** The lines at which Tab stops. */
  readonly stops?: ReadonlyArray<number>
}

const keys = (...groups: ReadonlyArray<keyof typeof KeyBindings.BINDINGS>): ReadonlyArray<Line.Line> =>
  groups.flatMap((group, index) => {
    const hints = KeyBindings.BINDINGS[group].flatMap(([, , label, help = ""]) =>
      label === undefined ? [] : [Style.hints([[label.padEnd(6), help]])],
    )
    return [...(index === 0 ? [] : [[]]), Style.title(group), ...hints]
  })

const help = (columns: number): ReadonlyArray<Line.Line> => {
  const [left, right] = [keys("Requests", "The selected session"), keys("Sessions", "Panels", "Deck")]
  const half = { columns: columns >> 1, rows: Math.max(left.length, right.length) }
  return columns < 72 ? [...left, [], ...right] : Box.beside(Box.fill(left, half), right)
}

const YOLO = `Every permission request of every session here, and on the machines where you have allowed that, is approved without asking you, including those that are waiting now.

You still answer watchdeck's own questions, the model's questions, plans, and any request that a deny or ask rule matches.

YOLO ends when you press ! again or close the deck.`

const importing = ({ setup: { offer }, home }: Tui, columns: number): ReadonlyArray<Line.Line> => {
  if (offer === undefined) return []
  const [from, to] = [offer.from, offer.to].map((path) => Label.of(Path.abbreviate(path, home)))
  const bullet = { line: Line.span("· ", Style.ACCENT), more: Line.span("  ") }
  return [
    ...Box.wrap(`Copies ${Text.count(offer.ruleCount, "rule")} from ${from} to ${to}.\n`, columns),
    Style.title(offer.changes.length === 0 ? "They mean the same here." : "These work differently here:"),
    ...offer.changes.flatMap(({ line, text }) => Box.wrap(Label.of(`line ${line}: ${text}`), columns, {}, bullet)),
  ]
}

/** A failure is wrapped, because its reason comes last. */
const logLines = (entry: LogEntry, now: number, columns: number): ReadonlyArray<Line.Line> => {
  const line = Panels.logLine(entry, now)
  return entry.tone === "bad" ? Box.wrapLine(line.slice(1), columns, line.slice(0, 1), [Line.span("      ")]) : [line]
}

const diff = ({ prompt, states, home }: Tui, columns: number): Page => {
  if (prompt?._tag !== "Diff") return { title: "", lines: [] }
  const row = states.get(prompt.session)?.row
  const nameOf = (path: string): string => (row ? SessionPane.relative(path, row, home) : Label.of(path))
  const files = DiffLines.ofSession(prompt.files, nameOf, columns)
  let next = 0
  const stops = files.map(({ length }) => (next += length) - length)
  return { title: `What ${prompt.label} has changed`, lines: files.flat(), stops }
}

const confirmation = ({ prompt }: Tui, columns: number): Page =>
  prompt?._tag === "Confirm"
    ? { title: prompt.title, lines: Box.wrap(Text.visible(prompt.text), columns) }
    : { title: "", lines: [] }

export const of = (tui: Tui, topic: Topic, columns: number): Page => {
  switch (topic) {
    case "help":
      return { title: "Keys", lines: help(columns) }
    case "log":
      return {
        title: "Events, newest first",
        lines: tui.log.toReversed().flatMap((it) => logLines(it, tui.now, columns)),
      }
    case "import":
      return { title: "Import Clorch's rules?", lines: importing(tui, columns) }
    case "diff":
      return diff(tui, columns)
    case "confirm":
      return confirmation(tui, columns)
    case "yolo":
      return { title: "Switch YOLO on?", lines: Box.wrap(YOLO, columns) }
  }
}
