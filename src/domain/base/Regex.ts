/** Builds a long regular expression from named parts. The flags of the parts do not count. */

type Part = Pick<RegExp, "source">

export const sequence = (flags: string, ...parts: ReadonlyArray<Part>): RegExp =>
  new RegExp(parts.map(({ source }) => `(?:${source})`).join(""), flags)

export const anyOf = (flags: string, ...parts: ReadonlyArray<Part>): RegExp =>
  new RegExp(parts.map(({ source }) => source).join("|"), flags)
