/** A repeatable random source for fuzzing. */
export function seeded(seed: number) {
  let state = seed
  const below = (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * limit)
  }
  return {
    below,
    pick: <A>(choices: ReadonlyArray<A>) => choices[below(choices.length)],
    /** Any UTF-16 units, lone surrogates too, with ASCII favoured. */
    noise: (length: number) =>
      String.fromCharCode(...Array.from({ length }, () => below(below(4) === 0 ? 65536 : 128))),
  }
}
