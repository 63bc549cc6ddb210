/** Draws the end of a conversation. Only as much is wrapped as is asked for, however long it is. */
import * as Match from "effect/Match"
import * as Line from "../../base/Line.ts"
import * as Text from "../../base/Text.ts"
import * as Label from "../Label.ts"
import type { Entry } from "../Model.ts"
import * as Box from "./Box.ts"
import * as Style from "./Style.ts"

type Lines = ReadonlyArray<Line.Line>

/** In the main pane, a longer run of tool calls shows only its end. */
const CALLS_SHOWN = 4

const OUTCOMES = {
  open: Line.span("» ", Style.TONES.good),
  done: Line.span("✓ ", Style.FAINT),
  failed: Line.span("× ", Style.TONES.bad),
  declined: Line.span("- ", Style.TONES.warning),
}

const PROMPT: Box.Gutter = { line: Line.span("┃ ", Style.ACCENT), more: Line.span("┃ ", Style.ACCENT) }

interface Options {
  readonly columns: number
  readonly showsAllCalls: boolean
  /** A call names a file in it by its relative path. */
  readonly folder: string
}

const within = (folder: string, path: string): string =>
  path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path

const draw = (entry: Entry, { columns, folder }: Options): Lines =>
  Match.valueTags(entry, {
    Prompt: ({ text }) => Box.wrap(Text.visible(text.replaceAll("\r\n", "\n")), columns, Style.STRONG, PROMPT),
    Reply: ({ paragraphs }) =>
      paragraphs.flatMap(({ line, lead, indent }) => Box.wrapLine(line, columns, lead, indent)),
    Call: ({ tool, summary, outcome }): Lines => [
      [
        OUTCOMES[outcome],
        Line.span(Label.of(tool)),
        Line.span(outcome === "declined" ? " declined" : "", Style.TONES.warning),
        Style.faint(` ${Label.of(tool === "Bash" ? summary : within(folder, summary))}`),
      ],
    ],
    Note: ({ text }): Lines => [[Line.span(Label.of(text), { ...Style.FAINT, italic: true })]],
  })

/** Where the run of calls that ends at `last` begins. */
const runStart = (entries: ReadonlyArray<Entry>, last: number): number =>
  entries.findLastIndex((entry, index) => index < last && entry._tag !== "Call") + 1

/** The last `count` rows, or all of them if there are fewer. */
export const tail = (entries: ReadonlyArray<Entry>, count: number, options: Options): Lines => {
  const blocks: Array<Lines> = []
  let [index, rows] = [entries.length - 1, 0]
  while (index >= 0 && rows <= count) {
    const first = entries[index]?._tag === "Call" ? runStart(entries, index) : index
    const shownFrom = options.showsAllCalls || index - first <= CALLS_SHOWN ? first : index - CALLS_SHOWN + 1
    const folded = shownFrom > first ? [[Style.faint(`… ${Text.count(shownFrom - first, "earlier call")}`)]] : []
    const block = [[], ...folded, ...entries.slice(shownFrom, index + 1).flatMap((entry) => draw(entry, options))]
    blocks.push(block)
    rows += block.length
    index = first - 1
  }
  return blocks.toReversed().flat().slice(1).slice(-count)
}
