/** Something to say about a line of a rules file. */
export interface Remark {
  readonly line: number
  readonly text: string
}

export const cite = (path: string, { line, text }: Remark): string => `${path}:${line}: ${text}`
