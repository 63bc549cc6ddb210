/** Finds PEM private keys, also if they are cut off by `head` or `tail`, have line numbers, or are escaped into one line. */
import type { Secret } from "./Secret.ts"

const BORDER = /-----(BEGIN|END) [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----/g
const BODY_LINE = /[A-Za-z0-9+/]{40,4096}={0,2}/g
/** More than the largest key in use. */
const LONGEST = 32 * 1024
/** Room for a line break, a line number, a file name or an encryption header. */
const LONGEST_GAP = 160

type Range = Omit<Secret, "kind">

const bodyLines = (text: string, start: number, end: number): ReadonlyArray<Range> =>
  Array.from(text.slice(start, end).matchAll(BODY_LINE), (line) => ({
    start: start + line.index,
    end: start + line.index + line[0].length,
  }))

const reachForward = (lines: ReadonlyArray<Range>, from: number): number =>
  lines.reduce((reached, line) => (line.start - reached <= LONGEST_GAP ? line.end : reached), from)

const reachBack = (lines: ReadonlyArray<Range>, from: number): number =>
  lines.reduceRight((reached, line) => (reached - line.end <= LONGEST_GAP ? line.start : reached), from)

export const find = (text: string): ReadonlyArray<Secret> => {
  const borders = Array.from(text.matchAll(BORDER), (match) => ({
    opens: match[1] === "BEGIN",
    start: match.index,
    end: match.index + match[0].length,
  }))
  return borders.flatMap((border, index): ReadonlyArray<Secret> => {
    const kind = "private-key"
    if (!border.opens) {
      const floor = Math.max(borders[index - 1]?.end ?? 0, border.start - LONGEST)
      const start = reachBack(bodyLines(text, floor, border.start), border.start)
      return start < border.start ? [{ kind, start, end: border.end }] : []
    }
    const ceiling = Math.min(borders[index + 1]?.start ?? text.length, border.end + LONGEST)
    const end = reachForward(bodyLines(text, border.end, ceiling), border.end)
    // A whole key is found from both of its ends, and the two halves overlap.
    return end > border.end ? [{ kind, start: border.start, end }] : []
  })
}

/** The position of a BEGIN line whose END line has not come yet, if there is one. */
export const openAt = (text: string): number | undefined => {
  const offset = Math.max(0, text.length - LONGEST)
  const last = [...text.slice(offset).matchAll(BORDER)].at(-1)
  return last?.[1] === "BEGIN" ? offset + last.index : undefined
}
