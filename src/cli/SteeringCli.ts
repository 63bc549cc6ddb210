/** `send` and `interrupt`. */

// PLACEHOLDER
export const commands = [] as const
