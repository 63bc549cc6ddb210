/** Lists of names, written as one text to keep the tables short. */

export const split = (names: string): ReadonlyArray<string> => names.replaceAll("\n", " ").split(" ").filter(Boolean)

const isEdge = (character: string | undefined): boolean => character === undefined || character <= " "

/** Searches the text directly. A hook starts anew for each event, so building a set would cost more than it saves. */
export const has = (names: string, name: string | undefined): boolean => {
  if (!name || name.includes(" ") || name.includes("\n")) return false
  for (let at = names.indexOf(name); at >= 0; at = names.indexOf(name, at + 1))
    if (isEdge(names[at - 1]) && isEdge(names[at + name.length])) return true
  return false
}

/* @__NO_SIDE_EFFECTS__ */
export const oneOf =
  (names: string) =>
  (name: string | undefined): boolean =>
    has(names, name)

/** A lookup in a table whose keys each list several names. */
/* @__NO_SIDE_EFFECTS__ */
export const table = <A>(rows: Readonly<Record<string, A>>): ((name: string) => A | undefined) => {
  const keys = Object.keys(rows)
  let all: string | undefined
  return (name) =>
    has((all ??= keys.join(" ")), name) ? rows[keys.find((names) => has(names, name)) ?? ""] : undefined
}

/** Whether the text fits a pattern in which `*` stands for anything. Never backtracks. */
export const fits = (pattern: string, text: string): boolean => {
  if (pattern === "*") return true
  if (!pattern.includes("*")) return pattern === text
  const [first = "", ...middle] = pattern.split("*")
  const last = middle.pop() ?? ""
  if (!text.startsWith(first) || !text.endsWith(last)) return false
  let position = first.length
  for (const piece of middle) {
    position = text.indexOf(piece, position)
    if (position < 0) return false
    position += piece.length
  }
  return position <= text.length - last.length
}
