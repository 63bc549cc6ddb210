/** Messages as marked lines of JSON, so that they can be told from whatever a login script prints. */

const MARK = "@watchdeck "

/** In characters. A request alone can take half of it. */
export const MAX_LENGTH = 8 * 1024 * 1024

/** The first line break ends a line that other output has left open. */
export const encode = (message: object): string => `\n${MARK}${JSON.stringify(message)}\n`

/** The line that has begun. It is `undefined` if it is not a message, and is then not kept, however long it is. */
export type Unfinished = string | undefined

export const START: Unfinished = ""

const extend = (line: Unfinished, more: string): Unfinished => {
  if (line === undefined) return undefined
  const whole = line + more
  return line.length >= MARK.length || MARK.startsWith(whole.slice(0, MARK.length)) ? whole : undefined
}

export interface Fed {
  /** The JSON of each message that the chunk has completed. */
  readonly texts: ReadonlyArray<string>
  readonly unfinished: Unfinished
  readonly isTooLong: boolean
}

export const feed = (before: Unfinished, chunk: string): Fed => {
  const lines = chunk.split("\n").map((piece, index) => extend(index === 0 ? before : START, piece))
  return {
    texts: lines.slice(0, -1).flatMap((line) => (line?.startsWith(MARK) ? [line.slice(MARK.length)] : [])),
    unfinished: lines.at(-1),
    isTooLong: lines.some((line) => line !== undefined && line.length > MAX_LENGTH),
  }
}

/** What it takes to read a chunk, in characters of JSON. Other output is only skipped, and each message adds work. */
export const cost = (chunk: string, { texts, unfinished }: Fed): number =>
  (texts.length > 0 || unfinished ? chunk.length : 256 + chunk.length / 16) + texts.length * 8192
