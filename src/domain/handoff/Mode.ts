/** Whether a project hands off by itself, and how that has gone. */
import * as Schema from "effect/Schema"
import * as Say from "../messages/Handoff.ts"
import type { Language } from "../messages/Phrase.ts"
import * as Time from "../text/Time.ts"

export const Mode = Schema.Struct({
  /** Null follows the setting. */
  isOn: Schema.NullOr(Schema.Boolean),
  /** In a row. */
  failures: Schema.Int,
  retryAt: Schema.Finite,
  lastFailure: Schema.NullOr(Schema.Struct({ at: Schema.Finite, reason: Schema.String, isShown: Schema.Boolean })),
})
export type Mode = typeof Mode.Type

export const initial: Mode = { isOn: null, failures: 0, retryAt: 0, lastFailure: null }

/** The wait after the first and after the second failure. */
const WAITS_MS = [90 * Time.SECOND, 180 * Time.SECOND]

const hasGivenUp = ({ failures }: Mode): boolean => failures > WAITS_MS.length

export const isOn = (mode: Mode, setting: boolean): boolean => (mode.isOn ?? setting) && !hasGivenUp(mode)

/** A wait that is longer than any of ours comes from a clock that was set back. */
export const isWaiting = ({ retryAt }: Mode, now: number): boolean =>
  now < retryAt && retryAt - now <= Math.max(...WAITS_MS)

export const fail = (mode: Mode, reason: string, now: number): Mode => ({
  ...mode,
  failures: mode.failures + 1,
  retryAt: now + (WAITS_MS[mode.failures] ?? 0),
  lastFailure: { at: now, reason, isShown: false },
})

export const succeed = ({ isOn }: Mode): Mode => ({ ...initial, isOn })

export const switchTo = (isOn: boolean): Mode => ({ ...initial, isOn })

export const failureNote = (mode: Mode, language: Language): string =>
  Say.failed[language](mode.lastFailure?.reason ?? "") + (hasGivenUp(mode) ? ` ${Say.gaveUp[language]}` : "")
