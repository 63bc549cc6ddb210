/** The different paths that lead to one file: through symbolic links, and in the spellings of Windows. */
import * as Path from "../base/Path.ts"
import * as Command from "../shell/Command.ts"
import type { Surroundings } from "../shell/Reader.ts"
import type { Word } from "../shell/Word.ts"

/** The path that a word names on this machine. An absolute one is certain even if `folder` is not. */
export const of = (word: Word, folder: string | undefined, { cwd, folders }: Surroundings): string | undefined => {
  if (Path.isAbsolute(word.text)) return Command.pathOf(word, cwd)
  return Command.pathOf(word, folder && Path.native(folder, folders.platform))
}

/** A repository can set these variables, so the folder only counts if its name looks like a temporary one. */
export const temporaryFolder = (name: "TMPDIR" | "TEMP", { variables, folders }: Surroundings): string | undefined =>
  [Path.native(variables[name] ?? "", folders.platform)].find((path) => /\/\.?te?mp(\/|$)/i.test(path))

/** The path with all links followed, or as it is if that cannot be measured. */
export const real = (path: string, surroundings: Surroundings): string => {
  const { facts, folders } = surroundings
  if (folders.platform !== "windows") return facts.realPath(path).value ?? Path.normalise(path)
  // Git Bash mounts %TEMP% on /tmp. Its other paths without a drive mean nothing to Windows.
  const native = Path.native(path, "windows").replace(
    /^\/tmp(?=\/|$)/,
    (tmp) => temporaryFolder("TEMP", surroundings) ?? tmp,
  )
  return (Path.isWindows(native) && facts.realPath(native).value) || native
}

/** The same, except that a link at the end is not followed. This is what removing the path would remove. */
export const entry = (path: string, surroundings: Surroundings): string => {
  const cut = path.lastIndexOf("/") + 1
  return Path.join(real(path.slice(0, cut), surroundings), path.slice(cut))
}

/** The path as given and, if that differs, with its links followed. */
export const both = (path: string, surroundings: Surroundings): ReadonlyArray<string> => [
  ...new Set([path, real(path, surroundings)]),
]

export interface Link {
  readonly path: string
  readonly target: string
}

/** Those of the paths that are, or lie behind, a symbolic link. */
export const linksAmong = (paths: ReadonlyArray<string>, surroundings: Surroundings): ReadonlyArray<Link> =>
  paths.map((path) => ({ path, target: real(path, surroundings) })).filter(({ path, target }) => path !== target)

/** The paths by which the links reach a file. With /home linked to /var/home, /var/home/a gives /home/a. */
export const aliases = (file: string, links: ReadonlyArray<Link>, { folders }: Surroundings): ReadonlyArray<string> =>
  links.flatMap(({ path, target }) => {
    const rest = Path.below(target, file, folders.platform)
    return rest === undefined ? [] : [Path.join(path, rest)]
  })
