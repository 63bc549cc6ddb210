/** The first line: how many sessions are in each status, and whether YOLO is on. */
import * as Roster from "../../deck/Roster.ts"
import * as Line from "../../screen/Line.ts"
import * as Box from "../Box.ts"
import type { Model } from "../Model.ts"
import * as Look from "./Look.ts"

const badge = (text: string, color: string): Line.Span => Line.span(` ${text} `, { color, inverse: true, bold: true })

export const draw = ({ roster: { rows }, size: { columns }, isYolo, isDemo }: Model): Line.Line => {
  const counts = Roster.STATUSES.flatMap((status) => {
    const count = rows.filter((row) => row.status === status).length
    return count === 0 ? [] : [Line.span("  "), Look.status(status, count)]
  })
  const cost = rows.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0)
  const samples = isDemo ? [badge("SAMPLES", "magenta")] : []
  const name = isYolo ? [badge("YOLO IS ON", "red"), ...samples] : [badge("watchdeck", "cyan"), ...samples]
  const aside = [Look.faint(isYolo ? "! ends it " : cost > 0 ? `${Look.dollars(cost)} ` : "")]
  // Where room is short, a badge that warns matters more than the name.
  const left = [...(isDemo && !isYolo && Line.width([...name, ...counts]) > columns ? samples : name), ...counts]
  const line = Box.spread(left, Line.width([...left, ...aside]) < columns ? aside : [], columns)
  return isYolo ? Look.selected(line, Look.TONES.bad) : line
}
