/** Paths as text, always with forward slashes. Nothing here follows a link. */

/** No system has a longer path. */
export const MAX_LENGTH = 4096

const isOnDrive = (path: string): boolean => path[1] === ":" && /^[A-Za-z]:[\\/]/.test(path)

export const isAbsolute = (path: string): boolean => path.startsWith("/") || isOnDrive(path)

/** A fast check that nearly every path passes. In a hook, compiling a pattern would cost more than all its paths. */
const isTidy = (path: string): boolean => {
  const closed = `${path}/`
  return path.startsWith("/") && !closed.includes("//") && !closed.includes("/./") && !closed.includes("/../")
}

/** Removes `.`, `..` and doubled slashes. Backslashes separate only in a path that starts with a drive. */
export const normalise = (path: string): string => {
  if (isTidy(path)) return path
  const onDrive = isOnDrive(path)
  const root = onDrive ? `${path.slice(0, 2).toUpperCase()}/` : path.startsWith("/") ? "/" : ""
  const kept: Array<string> = []
  for (const part of path.slice(root.length).split(onDrive ? /[\\/]/ : "/")) {
    if (part === "" || part === ".") continue
    if (part !== "..") kept.push(part)
    else if (kept.length > 0 && kept.at(-1) !== "..") kept.pop()
    else if (root === "") kept.push(part)
  }
  return root + kept.join("/") || "."
}

export const join = (...parts: ReadonlyArray<string>): string => normalise(parts.join("/"))

export const resolve = (base: string, path: string): string => (isAbsolute(path) ? normalise(path) : join(base, path))

/** The root is its own parent. */
export const parent = (path: string): string =>
  isTidy(path) ? path.slice(0, path.lastIndexOf("/") || 1) : join(path, "..")

export const name = (path: string): string => normalise(path).split("/").at(-1) ?? ""

/** Whether `path` is `folder` or lies below it. Both must be normalised. */
export const isWithin = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`)

/** An absolute path, then each folder above it. */
export const ancestors = (path: string): ReadonlyArray<string> => {
  const chain = [normalise(path)]
  for (let up = parent(path); isAbsolute(up) && up !== chain.at(-1); up = parent(up)) chain.push(up)
  return chain
}

/** For display: writes the home folder as `~`. */
export const abbreviate = (path: string, home: string): string =>
  home !== "/" && isWithin(home, path) ? `~${path.slice(home.length)}` : path

/** Abbreviates every path in a sentence. */
export const abbreviateAll = (text: string, home: string): string =>
  home === "/" ? text : ` ${text}`.split(` ${home}/`).join(" ~/").slice(1)

/** Replaces a leading `~` with the home folder. `~name` is the home of another user, and is left as it is. */
export const expand = (path: string, home: string): string => (/^~(\/|$)/.test(path) ? home + path.slice(1) : path)
