/** Where a path leads once its symbolic links are followed. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import { FileError, Files } from "../../services/Files.ts"

/** Linux gives up after as many. */
const MAX_LINKS = 40

/**
 * Also works for a file that does not exist yet, and for a link to one, which a write would create. The path need not
 * be normalised: a `..` after a link starts at the link's target.
 */
export const of = Effect.fnUntraced(function* (path: string, links = 0): Effect.fn.Return<string, FileError, Files> {
  if (links > MAX_LINKS) return yield* new FileError({ path, reason: "too many symbolic links" })
  const files = yield* Files
  const stat = yield* files.stat(path)
  const real = stat && (yield* files.realPath(path))
  if (real !== undefined) return real
  const cut = path.lastIndexOf("/")
  const above = path.slice(0, path.indexOf("/") === cut ? cut + 1 : cut)
  if (cut < 0 || above === path) return Path.normalise(path)
  const folder = yield* of(above, links)
  if (!stat?.isLink) return Path.join(folder, path.slice(cut + 1))
  return yield* of(Path.resolve(folder, yield* files.readLink(path)), links + 1)
})
