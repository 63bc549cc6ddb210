/** `watchdeck history`. */

// PLACEHOLDER
export const commands = [] as const
