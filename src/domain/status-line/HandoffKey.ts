/** The keys that a handoff's notice is stored under. The band picks its advice by the key. */

export const UNDER_WAY = "handoff-under-way"
/** Removed at the next prompt, because the saved brief does not cover that prompt. */
export const SAVED = "handoff-saved"
export const OTHER = "handoff"

export const ALL = [UNDER_WAY, SAVED, OTHER] as const
export type HandoffKey = (typeof ALL)[number]
