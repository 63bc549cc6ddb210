/** Builds a regular expression from named parts, or from plain text. The flags of the parts do not count. */

type Part = Pick<RegExp, "source">

export const sequence = (flags: string, ...parts: ReadonlyArray<Part>): RegExp =>
  new RegExp(parts.map(({ source }) => `(?:${source})`).join(""), flags)

export const anyOf = (flags: string, ...parts: ReadonlyArray<Part>): RegExp =>
  new RegExp(parts.map(({ source }) => source).join("|"), flags)

/** The source of a pattern that matches exactly this text. */
export const escape = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
