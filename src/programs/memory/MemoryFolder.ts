/** Reads and changes a memory folder. The folder itself may be a link; no link inside it is followed. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as GitObjects from "../../domain/memory/GitObjects.ts"
import * as HeldBack from "../../domain/memory/HeldBack.ts"
import type { MemoryLink } from "../../domain/memory/MemoryLink.ts"
import type { Step } from "../../domain/memory/SyncPlan.ts"
import * as Tree from "../../domain/memory/Tree.ts"
import { ByteFiles } from "../../services/ByteFiles.ts"
import { FileError, Files, removeIfEmpty } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"

export interface Scan {
  readonly folderId: string | null
  readonly files: ReadonlyMap<string, GitObjects.Blob>
  readonly held: ReadonlyArray<HeldBack.HeldBack>
}

/** What cannot be read is held, so that it is never taken for deleted. */
export const scan = Effect.fnUntraced(function* (
  folder: string,
  format: MemoryLink["objectFormat"],
): Effect.fn.Return<Scan, never, Files | ByteFiles> {
  const { list } = yield* Files
  const byteFiles = yield* ByteFiles
  const files = new Map<string, GitObjects.Blob>()
  const held: Array<HeldBack.HeldBack> = []
  const orHold = (path: string) =>
    Effect.catch((error: FileError) => Effect.sync(() => void held.push(HeldBack.byError(path, error.reason))))

  const take = (path: string): Effect.Effect<void, FileError> =>
    Effect.map(byteFiles.read(`${folder}/${path}`), (content) => {
      if (content !== undefined) files.set(path, GitObjects.blob(format, content))
    })

  const visit = Effect.fnUntraced(function* (prefix: string): Effect.fn.Return<void, FileError> {
    for (const { name, kind, isLink, size } of yield* list(`${folder}/${prefix}`)) {
      if (Tree.isHidden(name)) continue
      const path = prefix + name
      const reason = Tree.objection(name, !isLink && kind !== "other", kind === "file" ? size : 0)
      if (reason !== undefined) held.push({ path, reason })
      else yield* (kind === "dir" ? visit(`${path}/`) : take(path)).pipe(orHold(path))
    }
  })

  yield* visit("").pipe(orHold(""))
  // Asked last, so that a folder that went meanwhile counts as missing.
  const folderId = (yield* byteFiles.folderId(folder).pipe(orHold(""))) ?? null
  return { folderId, files, held }
})

/** False if the file is no longer as it was read: then it stays, and the next sync merges it. */
export const apply = Effect.fnUntraced(function* (folder: string, { path, local, result }: Step) {
  const files = yield* Files
  const file = `${folder}/${path}`
  const subfolders = Path.ancestors(Path.parent(file)).filter((above) => above.length > folder.length)
  for (const subfolder of subfolders)
    if ((yield* files.stat(subfolder))?.isLink)
      return yield* new FileError({ path: subfolder, reason: "is in a symbolic link" })

  const isDone = yield* (yield* ByteFiles).swap(file, local?.content, result?.content)
  // Git knows no empty folders. Removing one that is not empty fails, which ends the climb.
  if (isDone && result === undefined)
    yield* Effect.forEach(subfolders, removeIfEmpty).pipe(Log.ignore("An empty memory folder stays."))
  return isDone
})
