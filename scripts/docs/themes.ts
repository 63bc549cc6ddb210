/** The theme gallery, drawn from the theme files by the status line's own renderer. */
import * as Band from "../../src/domain/hud/Band.ts"
import * as BuiltIn from "../../src/domain/hud/BuiltIn.ts"
import * as Icons from "../../src/domain/hud/Icons.ts"
import type { Look } from "../../src/domain/hud/Pen.ts"
import * as Sample from "../../src/domain/hud/Sample.ts"
import * as StatusLine from "../../src/domain/hud/StatusLine.ts"
import * as Line from "../../src/domain/screen/Line.ts"
import * as Svg from "../Svg.ts"

const COLUMNS = 124

const look = (name: string): Look => ({ theme: BuiltIn.get(name), language: "en" })

const ARROW = Icons.sign("nerd", "arrow")

/** A reader's browser has no Nerd Font, so the signs are the Unicode tier's. The powerline arrow is drawn as a shape. */
const readable = (name: string): ReadonlyArray<Line.Line> => {
  const { theme, language } = look(name)
  const lines = StatusLine.render(
    Sample.facts(),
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
  const facts = { ...Sample.facts(percent), limits: [], todos: [], peers: { count: 2, waiting: [] } }
  return [
    [],
    ...Band.render(facts, look("default"), COLUMNS).map((span) => [span]),
    ...StatusLine.render(facts, look("default"), COLUMNS),
  ]
})

export const files = {
  "docs/images/themes.svg": Svg.render(BuiltIn.NAMES.flatMap((name) => [[], ...entry(name)]).slice(1), {
    columns: COLUMNS,
    title: "watchdeck theme preview",
  }),
  "docs/images/context.svg": Svg.render(filling.slice(1), { columns: COLUMNS, palette: Svg.LIGHT }),
}
