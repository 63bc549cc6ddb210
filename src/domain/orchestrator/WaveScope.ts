/**
 * Matches files against the scope that a peer has declared. Glob libraries give `?`, `[]`, `{}` and `**` other
 * meanings than Session Orchestrator does, and can backtrack for minutes on a pattern with many stars.
 */
import * as Path from "../base/Path.ts"
import type { OrchestratorLink } from "./OrchestratorLink.ts"

/** `reached[i]` says whether the pattern so far matches the first `i` characters. This adds one piece. */
const advance = (reached: ReadonlyArray<boolean>, piece: string, path: string): Array<boolean> => {
  let isOpen = false
  return reached.map((isHere, at) => {
    if (!piece.startsWith("*")) return reached[at - piece.length] === true && path.startsWith(piece, at - piece.length)
    const afterSlash = path[at - 1] === "/"
    const isCarried = isOpen && !(piece === "*" && afterSlash)
    isOpen = isHere || isCarried
    return piece === "**/" ? isHere || (isCarried && afterSlash) : isOpen
  })
}

/** A trailing `/` makes a literal prefix, `*` stays inside a segment, `**` crosses them, and nothing else is special. */
export const matches = (pattern: string, path: string): boolean => {
  if (pattern.endsWith("/")) return path.startsWith(pattern)
  const start = Array.from({ length: path.length + 1 }, (_, at) => at === 0)
  const pieces: ReadonlyArray<string> = pattern.match(/\*\*\/|\*\*|\*|[^*]+/g) ?? []
  return pieces.length > 0 && pieces.reduce((reached, piece) => advance(reached, piece, path), start).at(-1) === true
}

/** On Windows, an absolute pattern matches in any letter case, and with either slash or Git Bash's `/c/`. */
const matchesAbsolute = (pattern: string, path: string): boolean => {
  if (!Path.isWindows(path)) return matches(pattern, path)
  const folded = Path.comparable(pattern, "windows")
  return matches(/[\\/]$/.test(pattern) ? folded.replace(/\/?$/, "/") : folded, Path.comparable(path, "windows"))
}

type Claim = { readonly peer: string; readonly pattern: string }

/** The peer whose scope holds the file, given by its real path. */
export const claimant = (scopes: OrchestratorLink["scopes"], file: string): Claim | undefined => {
  for (const { peer, root, spelled, patterns } of scopes.filter((scope) => Path.isWithin(scope.root, file))) {
    const relative = file.slice(root.length + 1)
    const pattern = patterns.find((one) =>
      Path.isAbsolute(one)
        ? [file, `${spelled}/${relative}`].some((path) => matchesAbsolute(one, path))
        : matches(one, relative),
    )
    if (pattern !== undefined) return { peer, pattern }
  }
  return undefined
}
