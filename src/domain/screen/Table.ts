import * as Line from "./Line.ts"

/** Rows as left-aligned columns, two spaces apart. */
export const format = (rows: ReadonlyArray<ReadonlyArray<string>>): string => {
  const widths: Array<number> = []
  for (const row of rows)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, Line.cells(cell))
  const pad = (cell: string, column: number): string => cell + " ".repeat((widths[column] ?? 0) - Line.cells(cell))
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n")
}
