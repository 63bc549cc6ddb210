/** The plugin's own themes. They are bundled and checked by a test, so a refresh need not read or decode them. */
import dashboard from "../../../plugin/themes/status-line/dashboard.json" with { type: "json" }
import neutral from "../../../plugin/themes/status-line/default.json" with { type: "json" }
import hacker from "../../../plugin/themes/status-line/hacker.json" with { type: "json" }
import kali from "../../../plugin/themes/status-line/kali.json" with { type: "json" }
import operator from "../../../plugin/themes/status-line/operator.json" with { type: "json" }
import parrot from "../../../plugin/themes/status-line/parrot.json" with { type: "json" }
import vaporwave from "../../../plugin/themes/status-line/vaporwave.json" with { type: "json" }
import * as Theme from "./Theme.ts"

/** The compiler types the names in an imported JSON file as plain strings. */
interface Written extends Omit<Theme.Theme, "icons" | "lines" | "blocks"> {
  readonly icons: string
  readonly lines: ReadonlyArray<Omit<Theme.Row, "segments"> & { readonly segments: ReadonlyArray<string> }>
  readonly blocks?: ReadonlyArray<string>
}

const FILES: Readonly<Record<string, Written>> = {
  default: neutral,
  parrot,
  kali,
  vaporwave,
  operator,
  hacker,
  dashboard,
}

export const NAMES: ReadonlyArray<string> = Object.keys(FILES)

const KNOWN: ReadonlyArray<string> = Theme.SEGMENTS

const segments = (names: ReadonlyArray<string> = []): ReadonlyArray<Theme.Segment> =>
  names.filter((name): name is Theme.Segment => KNOWN.includes(name))

const complete = (file: Written): Theme.Theme =>
  Theme.over(Theme.BASE, {
    ...file,
    icons: Theme.TIERS.find((tier) => tier === file.icons) ?? Theme.BASE.icons,
    lines: file.lines.map((row) => ({ ...row, segments: segments(row.segments) })),
    blocks: segments(file.blocks),
  })

/** The default theme, for a name that is none of `NAMES`. */
export const get = (name: string): Theme.Theme => complete((NAMES.includes(name) && FILES[name]) || neutral)
