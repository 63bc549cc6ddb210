/** A problem or note about one line of a rules file. The deck's first frame cites one without loading the rules. */
export interface Remark {
  readonly line: number
  readonly text: string
}

export const cite = (path: string, { line, text }: Remark): string => `${path}:${line}: ${text}`
