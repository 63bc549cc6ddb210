/** What depends on the version of Node. 21 and 22.0 to 22.2 cannot run watchdeck, since they lack `process.getBuiltinModule`. */

/** package.json, the bridge and plugin/hooks/node.sh repeat this, and a test compares them. */
export const REMEDY = "Install Node 20.19 or later (but not 21 or 22.0 to 22.2)"

const numbers = (version: string): ReadonlyArray<number> => version.match(/\d+/g)?.map(Number) ?? []

export const isSupported = (version: string): boolean => {
  const [major = 0, minor = 0] = numbers(version)
  return major > 22 || (major === 22 && minor >= 3) || (major === 20 && minor >= 19)
}

/**
 * The option that shortens Node's start. It leaves enough room for new objects that V8 collects no garbage meanwhile.
 * Before Node 24 it would slow the start, because Node would compile its own modules again. The bridge repeats it.
 */
export const startOption = (version: string): readonly [] | readonly [string] =>
  (numbers(version)[0] ?? 0) >= 24 ? ["--min-semi-space-size=4"] : []
