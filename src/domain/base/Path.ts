/**
 * Paths as text. Nothing here follows a link. A normalised path has forward slashes and one of three roots: `/`, `C:/`
 * or `\\server\share/`. The root of a share keeps its backslashes, because outside Windows `//a/b` means `/a/b`.
 */

export type Platform = "linux" | "macos" | "windows"

/** No system has a longer path. */
export const MAX_LENGTH = 4096

const isOnDrive = (path: string): boolean => path[1] === ":" && /^[A-Za-z]:[\\/]/.test(path)

export const isOnShare = (path: string): boolean => path.startsWith("\\\\") && /^\\\\[^\\/]+[\\/][^\\/]/.test(path)

/** Whether the path has a root that only Windows has. */
export const isWindows = (path: string): boolean => isOnDrive(path) || isOnShare(path)

export const isAbsolute = (path: string): boolean => path.startsWith("/") || isWindows(path)

/** Removes the prefix of `\\?\C:\a`, `\\.\C:\a` or `\\?\UNC\server\share`, written with either kind of slash. */
export const withoutDevicePrefix = (path: string): string =>
  path.replace(/^[\\/]{2}[?.][\\/](?=[a-z]:[\\/])/i, "").replace(/^[\\/]{2}[?.][\\/]UNC[\\/]/i, "\\\\")

/** A fast check that nearly every path passes. A hook has too few paths to repay compiling a pattern. */
const isTidy = (path: string): boolean => {
  const closed = `${path}/`
  return path.startsWith("/") && !closed.includes("//") && !closed.includes("/./") && !closed.includes("/../")
}

const split = (path: string): readonly [root: string, names: ReadonlyArray<string>] => {
  if (!isWindows(path)) return [path.startsWith("/") ? "/" : "", path.split("/")]
  const [first = "", ...names] = path.split(/[\\/]+/)
  if (isOnDrive(path)) return [`${first.toUpperCase()}/`, names]
  return [`\\\\${names.slice(0, 2).join("\\")}/`, names.slice(2)]
}

/** Removes `.`, `..` and doubled slashes. Backslashes separate only in a path with a Windows root. */
export const normalise = (path: string): string => {
  if (isTidy(path)) return path
  const [root, names] = split(withoutDevicePrefix(path))
  const kept: Array<string> = []
  for (const part of names) {
    if (part === "" || part === ".") continue
    if (part !== "..") kept.push(part)
    else if (kept.length > 0 && kept.at(-1) !== "..") kept.pop()
    else if (root === "") kept.push(part)
  }
  return root + kept.join("/") || "."
}

export const join = (...parts: ReadonlyArray<string>): string => normalise(parts.join("/"))

/** Normalises a path as Windows reads it: `/c/a`, `/cygdrive/c/a` and `/mnt/c/a` are `C:/a`, and `//a/b` is a share. */
const fromWindows = (path: string): string =>
  normalise(
    withoutDevicePrefix(path)
      .replaceAll("\\", "/")
      .replace(/^\/(?:cygdrive\/|mnt\/)?([a-z])(?:\/|$)/i, "$1:/")
      .replace(/^\/\/(?=[^/]+\/[^/])/, "\\\\"),
  )

/** Normalises a path that may be in any spelling that the platform's shells accept. */
export const native = (path: string, platform: Platform): string =>
  platform === "windows" ? fromWindows(path) : normalise(path)

/** If `base` is a Windows path, then `path` is read as one too. */
export const resolve = (base: string, path: string): string => {
  if (!isWindows(base)) return isAbsolute(path) ? normalise(path) : join(base, path)
  const [root] = split(normalise(base))
  // `\a` starts at the root of the current drive, and `C:a` at the current folder of drive C.
  if (/^\\(?!\\)/.test(path)) return join(root, path.replaceAll("\\", "/"))
  const given = fromWindows(path)
  if (isAbsolute(given)) return given
  if (!/^[a-z]:/i.test(given)) return join(base, given)
  return join(given.slice(0, 2).toUpperCase() === root.slice(0, 2) ? base : given.slice(0, 2), given.slice(2))
}

/** The root is its own parent. */
export const parent = (path: string): string =>
  isTidy(path) ? path.slice(0, path.lastIndexOf("/") || 1) : join(path, "..")

export const name = (path: string): string => {
  const tidy = normalise(path)
  return tidy.slice(tidy.lastIndexOf("/") + 1)
}

/** Whether `path` is `folder` or lies below it. Both must be normalised. */
export const isWithin = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`)

/**
 * One text for all the spellings of a normalised path, for comparing only. macOS and Windows ignore letter case. macOS
 * reaches /tmp, /var and /etc through /private, and ignores how accents are encoded. Windows ignores a final dot.
 */
export const comparable = (path: string, platform: Platform): string => {
  switch (platform) {
    case "linux":
      return path
    case "macos":
      return path
        .normalize("NFC")
        .toLowerCase()
        .replace(/^\/system\/volumes\/data(?=\/)/, "")
        .replace(/^\/private(?=\/(tmp|var|etc)(\/|$))/, "")
    case "windows":
      return fromWindows(path)
        .toLowerCase()
        .replace(/^\\\\(?:localhost|127\.0\.0\.1)\\([a-z])\$\//, "$1:/")
        .replace(/^\\\\([^\\]+)\\/, "/$1/")
        .replace(/(?<=[^./ ])[. ]+(?=\/|$)|::\$data$/g, "")
  }
}

export const isSame = (one: string, other: string, platform: Platform): boolean =>
  comparable(one, platform) === comparable(other, platform)

/** The part of `path` below `folder`, however each is spelled. It is empty for the folder itself. */
export const below = (folder: string, path: string, platform: Platform): string | undefined => {
  const [outer, inner] = [comparable(folder, platform), comparable(path, platform)]
  if (!isWithin(outer, inner)) return undefined
  const depth = inner.slice(outer.length).split("/").filter(Boolean).length
  return depth === 0 ? "" : native(path, platform).split("/").slice(-depth).join("/")
}

/** The ways in which people write an absolute path on the platform. Each position in the list is one style. */
export const spellings = (path: string, platform: Platform): ReadonlyArray<string> => {
  if (platform === "linux") return [path]
  if (platform === "macos") {
    const short = comparable(normalise(path), platform)
    return [short, short.replace(/^(?=\/(tmp|var|etc)(\/|$))/, "/private")]
  }
  const slashed = fromWindows(path).replaceAll("\\", "/")
  const mounted = ["", "/cygdrive"].map((mount) => slashed.replace(/^([A-Z]):/, `${mount}/$1`))
  return [slashed, slashed.replaceAll("/", "\\"), ...mounted]
}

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
export const expand = (path: string, home: string): string =>
  /^~(\/|$)/.test(path) || (path.startsWith("~\\") && isWindows(home)) ? home + path.slice(1) : path
