/** The first line: how many sessions are in each status, and whether YOLO is on. */
import * as Roster from "../../deck/Roster.ts"
import * as Format from "../../hud/Format.ts"
import * as Line from "../../screen/Line.ts"
import * as Box from "../Box.ts"
import * as Label from "../Label.ts"
import type { Model } from "../Model.ts"
import * as Look from "./Look.ts"

const badge = (text: string, color: string): Line.Span => Line.span(` ${text} `, { color, inverse: true, bold: true })

const counts = (rows: ReadonlyArray<Roster.Row>, isWorded: boolean): Line.Line =>
  Roster.STATUSES.flatMap((status) => {
    const count = rows.filter((row) => row.status === status).length
    const text = isWorded ? `${count} ${Label.STATUS[status]}` : String(count)
    return count === 0 ? [] : [Line.span("  "), Look.signed(status, text)]
  })

export const draw = ({ roster: { rows }, size: { columns }, isYolo, isDemo }: Model): Line.Line => {
  const name = isYolo ? [] : [badge("watchdeck", "cyan")]
  const warnings = [...(isYolo ? [badge("YOLO IS ON", "red")] : []), ...(isDemo ? [badge("SAMPLES", "magenta")] : [])]
  const worded = [...warnings, ...counts(rows, true)]
  // Where room is short the name goes first, and then the words. The warnings and the counts stay.
  const left = [[...name, ...worded], worded].find((line) => Line.width(line) <= columns) ?? [
    ...warnings,
    ...counts(rows, false),
  ]
  const cost = rows.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0)
  const aside = [Look.faint(isYolo ? "! ends it " : cost > 0 ? `${Format.dollars(cost)} ` : "")]
  const line = Box.spread(left, Line.width([...left, ...aside]) < columns ? aside : [], columns)
  return isYolo ? Look.selected(line, Look.TONES.bad) : line
}
