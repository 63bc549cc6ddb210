/** Whether the automatic handoff is on for a project, and its recent failures. */
import * as Schema from "effect/Schema"
import type { Language } from "../base/Phrase.ts"
import * as Time from "../base/Time.ts"
import * as HandoffMessages from "./HandoffMessages.ts"

export const AutoMode = Schema.Struct({
  /** Null means that the `handoffAuto` setting decides. */
  isOn: Schema.NullOr(Schema.Boolean),
  /** The number of failures in a row. */
  failures: Schema.Int,
  retryAt: Schema.Finite,
  lastFailure: Schema.NullOr(Schema.Struct({ at: Schema.Finite, reason: Schema.String, isShown: Schema.Boolean })),
  /** The real path of the project that the file belongs to. 0.2.0 did not record it. */
  project: Schema.optional(Schema.String),
  /** Set by `handoff auto on|off`. Until then, a mode that 0.2.0 stored for a single worktree still applies there. */
  coversWorktrees: Schema.optional(Schema.Boolean),
})
export type AutoMode = typeof AutoMode.Type
export type Change = (mode: AutoMode) => AutoMode

export const initial: AutoMode = { isOn: null, failures: 0, retryAt: 0, lastFailure: null }

/** The wait after the first and after the second failure. */
const WAITS_MS = [90 * Time.SECOND, 180 * Time.SECOND]

const hasGivenUp = ({ failures }: AutoMode): boolean => failures > WAITS_MS.length

export const isOn = (mode: AutoMode, setting: boolean): boolean => (mode.isOn ?? setting) && !hasGivenUp(mode)

/** A longer wait than any in `WAITS_MS` means that the clock was set back, so it is ignored. */
export const isWaiting = ({ retryAt }: AutoMode, now: number): boolean =>
  now < retryAt && retryAt - now <= Math.max(...WAITS_MS)

export const fail = (mode: AutoMode, reason: string, now: number): AutoMode => ({
  ...mode,
  failures: mode.failures + 1,
  retryAt: now + (WAITS_MS[mode.failures] ?? 0),
  lastFailure: { at: now, reason, isShown: false },
})

export const markShown: Change = (mode) => ({
  ...mode,
  lastFailure: mode.lastFailure && { ...mode.lastFailure, isShown: true },
})

export const succeed = (mode: AutoMode): AutoMode => ({ ...mode, ...initial, isOn: mode.isOn })

export const switchTo = (isOn: boolean): AutoMode => ({ ...initial, isOn, coversWorktrees: true })

export const failureNote = (mode: AutoMode, language: Language): string =>
  HandoffMessages.failed[language](mode.lastFailure?.reason ?? "") +
  (hasGivenUp(mode) ? ` ${HandoffMessages.gaveUp[language]}` : "")
