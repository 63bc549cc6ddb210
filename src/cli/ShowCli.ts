/** `watchdeck show`. */

// PLACEHOLDER
export const commands = [] as const
