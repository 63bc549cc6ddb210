/** Draws diffs, with line numbers where they are known. */
import * as Result from "effect/Result"
import type * as DiffRows from "../../base/DiffRows.ts"
import * as Line from "../../base/Line.ts"
import * as Memo from "../../base/Memo.ts"
import * as Text from "../../base/Text.ts"
import type { FileDiff } from "../../sessions/Conversation.ts"
import * as Label from "../Label.ts"
import type { DiffResult } from "../Model.ts"
import * as Box from "./Box.ts"
import * as Style from "./Style.ts"

type Lines = ReadonlyArray<Line.Line>

const MARKS: Readonly<Record<DiffRows.Row["mark"], Line.Style>> = {
  " ": {},
  "-": Style.TONES.bad,
  "+": Style.TONES.good,
  "·": Style.FAINT,
}

export const of = (rows: ReadonlyArray<DiffRows.Row>, columns: number): Lines => {
  const digits = rows.reduce((most, { number }) => Math.max(most, String(number ?? "").length), 0)
  const margin = (number: number | null): string => (digits === 0 ? "" : `${String(number ?? "").padStart(digits)} `)
  const indent = [Style.faint(`${margin(null)}… `)]
  return rows.flatMap(({ mark, text, number }) => {
    const lead = [Style.faint(margin(number)), Line.span(`${mark} `, MARKS[mark])]
    return Box.wrapLine([Line.span(Text.visible(text).replaceAll("\n", "\\x0a"), MARKS[mark])], columns, lead, indent)
  })
}

/** A long diff is wrapped once for each width, and not at each key. */
const wrapped = Memo.byIdentity<FileDiff, Map<number, Lines>>(() => new Map())

const ofFile = (file: FileDiff, name: string, columns: number): Lines => {
  const count = (mark: "+" | "-"): Line.Span =>
    Line.span(` ${mark}${file.rows.filter((row) => row.mark === mark).length}`, MARKS[mark])
  const lines = wrapped(file).get(columns) ?? [
    [Line.span(name, { ...Style.ACCENT, bold: true }), count("+"), count("-"), Style.faint(`  ${Label.of(file.note)}`)],
    ...of(file.rows, columns),
    [],
  ]
  wrapped(file).set(columns, lines)
  return lines
}

/** The lines of each file that a session has changed, or one note in their place. */
export const ofSession = (
  files: DiffResult | undefined,
  nameOf: (path: string) => string,
  columns: number,
): ReadonlyArray<Lines> => {
  if (files === undefined) return [[[Style.faint("Reading…")]]]
  if (Result.isFailure(files)) return [Box.wrap(Label.of(files.failure), columns, Style.TONES.bad)]
  if (files.success.length === 0) return [[[Style.faint("This session has changed no files.")]]]
  return files.success.map((file) => ofFile(file, nameOf(file.path), columns))
}
