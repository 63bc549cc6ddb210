/** Lists of names, written as one text to keep the tables short. */

export const split = (names: string): ReadonlyArray<string> => names.match(/\S+/g) ?? []

/** A test for being one of the names. The set is built on first use, so loading a table costs nothing. */
/* @__NO_SIDE_EFFECTS__ */
export const oneOf = (names: string): ((name: string | undefined) => boolean) => {
  let set: ReadonlySet<string | undefined> | undefined
  return (name) => (set ??= new Set(split(names))).has(name)
}

/** A lookup in a table whose keys each list several names. */
/* @__NO_SIDE_EFFECTS__ */
export const table = <A>(rows: Readonly<Record<string, A>>): ((name: string) => A | undefined) => {
  let map: ReadonlyMap<string, A> | undefined
  return (name) =>
    (map ??= new Map(Object.entries(rows).flatMap(([names, row]) => split(names).map((one) => [one, row])))).get(name)
}

/** Whether the text fits a pattern in which `*` stands for anything. Never backtracks. */
export const fits = (pattern: string, text: string): boolean => {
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
