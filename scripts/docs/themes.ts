/** The theme gallery, drawn from the theme files by the status line's own renderer. */
import * as Line from "../../src/domain/base/Line.ts"
import * as Band from "../../src/domain/status-line/Band.ts"
import * as BuiltInThemes from "../../src/domain/status-line/BuiltInThemes.ts"
import * as Icons from "../../src/domain/status-line/Icons.ts"
import type { Look } from "../../src/domain/status-line/SegmentStyle.ts"
import * as StatusFacts from "../../src/domain/status-line/StatusFacts.ts"
import * as StatusLine from "../../src/domain/status-line/StatusLine.ts"
import * as Svg from "../Svg.ts"

const COLUMNS = 124

const look = (name: string): Look => ({ theme: BuiltInThemes.get(name), language: "en" })

const ARROW = Icons.sign("nerd", "arrow")

/** A reader's browser has no Nerd Font, so the signs are the Unicode tier's. The powerline arrow is drawn as a shape. */
const readable = (name: string): ReadonlyArray<Line.Line> => {
  const { theme, language } = look(name)
  const lines = StatusLine.render(
    StatusFacts.sample(),
    { theme: { ...theme, icons: theme.icons === "nerd" ? "unicode" : theme.icons }, language },
    COLUMNS - theme.blocks.length,
  )
  // Where the arrow would stand, the Unicode tier leaves nothing.
  const tipped = (span: Line.Span, index: number, line: Line.Line): Line.Line => {
    const next = line[index + 1]?.background
    return theme.icons === "nerd" && span.background
      ? [span, Line.span(ARROW, { color: span.background, ...(next && { background: next }) })]
      : [span]
  }
  return lines.map((line) => line.flatMap(tipped))
}

const entry = (name: string): ReadonlyArray<Line.Line> => [
  [Line.span(name, { bold: true }), Line.span(`  ${look(name).theme.description}`, { color: "gray" })],
  ...readable(name),
]

const filling = [18, 68, 84].flatMap((percent) => {
  const facts = { ...StatusFacts.sample(percent), limits: [], todos: [], peers: { count: 2, waiting: [] } }
  return [
    [],
    ...Band.render(facts, look("default"), COLUMNS).map((span) => [span]),
    ...StatusLine.render(facts, look("default"), COLUMNS),
  ]
})

export const files = {
  "docs/images/themes.svg": Svg.render(BuiltInThemes.NAMES.flatMap((name) => [[], ...entry(name)]).slice(1), {
    columns: COLUMNS,
    title: "watchdeck theme preview",
  }),
  "docs/images/context.svg": Svg.render(filling.slice(1), { columns: COLUMNS, palette: Svg.LIGHT }),
}
