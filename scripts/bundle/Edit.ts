/** Changes to source text, by the positions that the parser gives. */

interface Span {
  readonly start: number
  readonly end: number
}

export interface Edit extends Span {
  readonly text: string
}

export const replace = ({ start, end }: Span, text: string): Edit => ({ start, end, text })

export const surround = ({ start, end }: Span, before: string, after: string): ReadonlyArray<Edit> => [
  { start, end: start, text: before },
  { start: end, end, text: after },
]

/** The edits must be in the order of the text, and must not overlap. */
export const apply = (code: string, edits: ReadonlyArray<Edit>): string =>
  edits.reduceRight((rest, { start, end, text }) => rest.slice(0, start) + text + rest.slice(end), code)
