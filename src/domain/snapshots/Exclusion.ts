/** The `undoExclude` setting. */
import ignore from "ignore"
import * as Path from "../base/Path.ts"
import * as Wildcard from "../gate/loss/Wildcard.ts"

/** People also write globs as in a shell: with braces, `./`, `~` or `$HOME`. */
const spelledOut = (glob: string, home: string): ReadonlyArray<string> => {
  const plain = glob.replace(/^\$(HOME|\{HOME\})(?=\/|$)/, "~").replace(/^\.\//, "/")
  return [...new Set([plain, ...(Wildcard.braces(plain) ?? [])])].map((one) => Path.expand(one, home))
}

/** Each absolute glob, cut before its first part with a wildcard. Links may lead elsewhere from there. */
export const absoluteAmong = (
  globs: ReadonlyArray<string>,
  home: string,
): ReadonlyArray<{ readonly start: string; readonly rest: string }> =>
  globs
    .flatMap((glob) => spelledOut(glob, home))
    .filter(Path.isAbsolute)
    .map((glob) => {
      const start = glob.replace(/\/[^/]*[*?[].*$|\/$/, "")
      return { start, rest: glob.slice(start.length) }
    })
    .filter(({ start }) => start !== "")

/** Whether the globs cover a path. They are read as in a `.gitignore` of the working copy, and may also be absolute. */
export const matcher = (
  globs: ReadonlyArray<string>,
  workingCopy: string,
  home: string,
): ((path: string) => boolean) => {
  if (globs.length === 0) return () => false
  const expanded = globs.flatMap((glob) => spelledOut(glob, home))
  const [all, absolute] = [expanded, expanded.filter(Path.isAbsolute)].map((some) =>
    ignore({ allowRelativePaths: true }).add(some),
  )
  return (path) => {
    const fromRoot = path.replace(/^\//, "")
    if (!Path.isWithin(workingCopy, path)) return all?.ignores(fromRoot) === true
    return (
      (path !== workingCopy && all?.ignores(path.slice(workingCopy.length + 1))) || absolute?.ignores(fromRoot) === true
    )
  }
}
