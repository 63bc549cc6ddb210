/** The notice of a handoff stands under one of these keys, which tells the band what is left to advise. */

export const UNDER_WAY = "handoff-under-way"
/** Stands until the next prompt, which the brief would know nothing of. */
export const SAVED = "handoff-saved"
export const OTHER = "handoff"

export const ALL = [UNDER_WAY, SAVED, OTHER] as const
export type HandoffKey = (typeof ALL)[number]
