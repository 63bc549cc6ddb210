/** `watchdeck resume`. */

// PLACEHOLDER
export const commands = [] as const
