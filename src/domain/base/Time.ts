/** Times as text. `Date` is used only to convert, and nothing here reads the clock. */
/* oxlint-disable no-restricted-globals */
import * as Schema from "effect/Schema"

export const SECOND = 1000
export const MINUTE = 60 * SECOND
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

export const toIso = (ms: number): string => new Date(ms).toISOString()

export const fromIso = (text: string): number | undefined => {
  const ms = Date.parse(text)
  return Number.isNaN(ms) ? undefined : ms
}

/** The two largest units: `45s`, `12m`, `3h05m`, `2d4h`. */
export const span = (ms: number): string => {
  const whole = (unit: number, within = Infinity): number => Math.floor((Math.max(0, ms) % within) / unit)
  if (ms < MINUTE) return `${whole(SECOND)}s`
  if (ms < HOUR) return `${whole(MINUTE)}m`
  if (ms < DAY) return `${whole(HOUR)}h${String(whole(MINUTE, HOUR)).padStart(2, "0")}m`
  return `${whole(DAY)}d${whole(HOUR, DAY)}h`
}

/** The span from a time that `toIso` wrote. */
export const since = (iso: string, now: number): string => span(now - (fromIso(iso) ?? now))

/** The span that a countdown shows, which is rounded up to the second. */
export const left = (until: number, now: number): string => span(until - now + SECOND - 1)

/** `09:48`, in the machine's time zone. */
export const ofDay = (ms: number): string => new Date(ms).toTimeString().slice(0, 5)

/** Milliseconds since the epoch, within what a calendar can show. */
export const Instant = Schema.Int.check(Schema.isBetween({ minimum: 0, maximum: 8.64e15 }))

/** When the day of `ms` began in the machine's time zone, or the day that is `daysLater` after it. */
export const midnight = (ms: number, daysLater = 0): number => new Date(ms).setHours(24 * daysLater, 0, 0, 0)

/** `2026-03-01 09:48`, in the machine's time zone. */
export const local = (ms: number): string =>
  `${toIso(ms - new Date(ms).getTimezoneOffset() * MINUTE).slice(0, 10)} ${ofDay(ms)}`
