/** The `undoExclude` setting. */
import ignore from "ignore"
import * as Path from "../base/Path.ts"

/** Whether the globs cover a path. They are read as in a `.gitignore` of the working copy, and may also be absolute. */
export const matcher = (
  globs: ReadonlyArray<string>,
  workingCopy: string,
  home: string,
): ((path: string) => boolean) => {
  if (globs.length === 0) return () => false
  const expanded = globs.map((glob) => Path.expand(glob.replace(/^\.\//, "/"), home))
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
