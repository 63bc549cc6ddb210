/** How far another machine's clock is ahead of this one's, in milliseconds. */

const TOLERANCE_MS = 1000
const LATEST = 8.64e15

export interface Sample {
  readonly sentAt: number
  /** The other clock, at some time between the other two. */
  readonly now: number
  readonly receivedAt: number
}

/** Keeps the offset as long as it explains the sample, so that a slow reply does not move every row's times. */
export const update = (offsetMs: number, { sentAt, now, receivedAt }: Sample): number =>
  now - offsetMs >= sentAt - TOLERANCE_MS && now - offsetMs <= receivedAt + TOLERANCE_MS
    ? offsetMs
    : Math.round(now - (sentAt + receivedAt) / 2)

export const toHere = (time: number, offsetMs: number): number => Math.min(LATEST, Math.max(0, time - offsetMs))

export const toThere = (time: number, offsetMs: number): number => toHere(Math.round(time), -offsetMs)
