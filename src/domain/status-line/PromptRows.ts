/** The rows under the prompt, which the mod and a status line command share. */
import type { Variables } from "../base/System.ts"

/** The host indents a command's output, and leaves as much free on the right. */
const MARGINS = 4

/** If the width is unknown, there is no limit and no segment is dropped. */
export const room = ({ COLUMNS }: Variables): number => {
  const columns = Math.floor(Number(COLUMNS))
  return columns >= 1 ? Math.max(1, columns - MARGINS) : Infinity
}

/** A space of no width. */
const SIGNATURE = "\u200b"

/** The host runs the command before the mod has started. The mark lets the mod remove those rows later. */
export const sign = (row: string): string => row + SIGNATURE

export const merge = (ours: ReadonlyArray<string>, theirs: string | null): string | null =>
  ours.length === 0
    ? theirs
    : [...ours, ...(theirs?.split("\n") ?? []).filter((row) => !row.endsWith(SIGNATURE))].join("\n")
