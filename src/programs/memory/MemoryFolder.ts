/** Reads and changes a memory folder. The folder itself may be a link; no link inside it is followed. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Blob from "../../domain/memory/Blob.ts"
import * as HeldBack from "../../domain/memory/HeldBack.ts"
import type { MemoryLink } from "../../domain/memory/MemoryLink.ts"
import type { Step } from "../../domain/memory/SyncPlan.ts"
import * as Tree from "../../domain/memory/Tree.ts"
import { ByteFiles } from "../../services/ByteFiles.ts"
import { FileError, Files, removeIfEmpty } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"

/** A file that cannot be read is held back, so that it never counts as deleted. */
export const scan = Effect.fnUntraced(function* (folder: string, format: MemoryLink["objectFormat"]) {
  const { list } = yield* Files
  const byteFiles = yield* ByteFiles
  const files = new Map<string, Blob.Blob>()
  const held: Array<HeldBack.HeldBack> = []
  const orHold = (path: string) =>
    Effect.catch((error: FileError) => Effect.sync(() => void held.push(HeldBack.byError(path, error.reason))))

  const take = Effect.fnUntraced(function* (path: string) {
    const content = yield* byteFiles.read(`${folder}/${path}`)
    if (content !== undefined) files.set(path, Blob.make(format, content))
  })

  const visit = Effect.fnUntraced(function* (prefix: string): Effect.fn.Return<void, FileError> {
    for (const { name, kind, isLink, size } of yield* list(`${folder}/${prefix}`)) {
      if (Tree.isHidden(name)) continue
      const path = prefix + name
      const reason = Tree.reasonToHold(name, !isLink && kind !== "other", kind === "file" ? size : 0)
      if (reason !== undefined) held.push({ path, reason })
      else yield* (kind === "dir" ? visit(`${path}/`) : take(path)).pipe(orHold(path))
    }
  })

  yield* visit("").pipe(orHold(""))
  // Read last, so that a folder that was deleted during the scan counts as missing.
  const folderId = (yield* byteFiles.folderId(folder).pipe(orHold(""))) ?? null
  return { folderId, files, held }
})

/** Whether a part of the path leads to an entry with another name, as it can where case or Unicode form is ignored. */
export const hasOtherCase = Effect.fnUntraced(function* (folder: string, path: string) {
  const files = yield* Files
  for (const entry of Path.ancestors(`${folder}/${path}`).filter((above) => above.length > folder.length)) {
    if ((yield* files.stat(entry)) === undefined) continue
    if (!(yield* files.list(Path.parent(entry))).some(({ name }) => name === Path.name(entry))) return true
  }
  return false
})

/** Returns false if the file has changed since it was read. It then stays as it is, and the next sync merges it. */
export const apply = Effect.fnUntraced(function* (
  folder: string,
  { path, local, result }: Pick<Step, "path" | "local" | "result">,
) {
  const files = yield* Files
  const file = `${folder}/${path}`
  const subfolders = Path.ancestors(Path.parent(file)).filter((above) => above.length > folder.length)
  for (const subfolder of subfolders)
    if ((yield* files.stat(subfolder))?.isLink)
      return yield* new FileError({ path: subfolder, reason: "is in a symbolic link" })

  const isDone = yield* (yield* ByteFiles).swap(file, local?.content, result?.content)
  // Git does not store empty folders, so they are removed here too.
  if (isDone && result === undefined)
    yield* Effect.forEach(subfolders, removeIfEmpty).pipe(Log.ignore("An empty memory folder could not be removed."))
  return isDone
})
