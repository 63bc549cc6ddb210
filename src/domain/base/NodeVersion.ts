/** The versions of Node that run watchdeck. 21 and 22.0 to 22.2 lack `process.getBuiltinModule`. */

/** package.json, the bridge and plugin/hooks/node.sh repeat this, and a test compares them. */
export const REMEDY = "Install Node 20.19 or later (but not 21 or 22.0 to 22.2)"

export const isSupported = (version: string): boolean => {
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? []
  return major > 22 || (major === 22 && minor >= 3) || (major === 20 && minor >= 19)
}
