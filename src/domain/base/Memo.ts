/** Caches a pure function's result until its argument is garbage-collected. */
/* @__NO_SIDE_EFFECTS__ */
export const byIdentity = <K extends object, A>(compute: (key: K) => A): ((key: K) => A) => {
  const results = new WeakMap<K, { readonly value: A }>()
  return (key) => {
    const result = results.get(key) ?? { value: compute(key) }
    results.set(key, result)
    return result.value
  }
}
