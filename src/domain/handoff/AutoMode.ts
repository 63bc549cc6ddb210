/** Whether a project hands off by itself, and how that has gone. */
import * as Schema from "effect/Schema"
import type { Language } from "../base/Phrase.ts"
import * as Time from "../base/Time.ts"
import * as HandoffMessages from "./HandoffMessages.ts"

export const AutoMode = Schema.Struct({
  /** Null follows the setting. */
  isOn: Schema.NullOr(Schema.Boolean),
  /** In a row. */
  failures: Schema.Int,
  retryAt: Schema.Finite,
  lastFailure: Schema.NullOr(Schema.Struct({ at: Schema.Finite, reason: Schema.String, isShown: Schema.Boolean })),
})
export type AutoMode = typeof AutoMode.Type

export const initial: AutoMode = { isOn: null, failures: 0, retryAt: 0, lastFailure: null }

/** The wait after the first and after the second failure. */
const WAITS_MS = [90 * Time.SECOND, 180 * Time.SECOND]

const hasGivenUp = ({ failures }: AutoMode): boolean => failures > WAITS_MS.length

export const isOn = (mode: AutoMode, setting: boolean): boolean => (mode.isOn ?? setting) && !hasGivenUp(mode)

/** A wait that is longer than any of ours comes from a clock that was set back. */
export const isWaiting = ({ retryAt }: AutoMode, now: number): boolean =>
  now < retryAt && retryAt - now <= Math.max(...WAITS_MS)

export const fail = (mode: AutoMode, reason: string, now: number): AutoMode => ({
  ...mode,
  failures: mode.failures + 1,
  retryAt: now + (WAITS_MS[mode.failures] ?? 0),
  lastFailure: { at: now, reason, isShown: false },
})

export const succeed = ({ isOn }: AutoMode): AutoMode => ({ ...initial, isOn })

export const switchTo = (isOn: boolean): AutoMode => ({ ...initial, isOn })

export const failureNote = (mode: AutoMode, language: Language): string =>
  HandoffMessages.failed[language](mode.lastFailure?.reason ?? "") +
  (hasGivenUp(mode) ? ` ${HandoffMessages.gaveUp[language]}` : "")
