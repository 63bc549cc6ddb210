/** The files that a peer's wave has declared. */
import * as Path from "../base/Path.ts"
import type { OrchestratorLink } from "./OrchestratorLink.ts"

/** From each position that the pattern has reached in the path, those that it reaches with one more piece. */
const advance = (reached: ReadonlyArray<boolean>, piece: string, path: string): ReadonlyArray<boolean> => {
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
  const pieces = pattern.match(/\*\*\/|\*\*|\*|[^*]+/g)
  return (
    pieces?.reduce<ReadonlyArray<boolean>>((reached, piece) => advance(reached, piece, path), start).at(-1) === true
  )
}

/** The peer whose scope holds the file, given by its real path. */
export const claimant = (
  scopes: OrchestratorLink["scopes"],
  file: string,
): { readonly peer: string; readonly pattern: string } | undefined => {
  for (const { peer, root, spelled, patterns } of scopes.filter((scope) => Path.isWithin(scope.root, file))) {
    const relative = file.slice(root.length + 1)
    const pattern = patterns.find((one) =>
      (one.startsWith("/") ? [file, `${spelled}/${relative}`] : [relative]).some((path) => matches(one, path)),
    )
    if (pattern !== undefined) return { peer, pattern }
  }
  return undefined
}
