/** `machines` and `serve`. */

// PLACEHOLDER
export const commands = [] as const
