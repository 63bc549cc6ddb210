/** `memory restore`. It changes this machine only, and the next sync sends the restored files like any other edit. */
import * as Effect from "effect/Effect"
import * as Backup from "../../domain/memory/Backup.ts"
import * as Blob from "../../domain/memory/Blob.ts"
import type { MemoryLink } from "../../domain/memory/MemoryLink.ts"
import { ByteFiles } from "../../services/ByteFiles.ts"
import * as MemoryFolder from "./MemoryFolder.ts"
import * as Projects from "./Projects.ts"
import * as SavedVersions from "./SavedVersions.ts"
import * as SyncLock from "./SyncLock.ts"
import * as SyncState from "./SyncState.ts"

/** False if the file already has this text. With `onlyIfMissing`, false if it has any text. */
const restoreFile = Effect.fnUntraced(function* (
  { objectFormat }: MemoryLink,
  memoryFolder: string,
  { project, path, file }: Backup.Backup,
  onlyIfMissing: boolean,
) {
  const byteFiles = yield* ByteFiles
  const read = (from: string) =>
    Effect.map(byteFiles.read(from), (content) => content && Blob.make(objectFormat, content))
  if (yield* MemoryFolder.hasOtherCase(memoryFolder, path)) return false
  const [local, result] = [yield* read(`${memoryFolder}/${path}`), yield* read(file)]
  if (result === undefined || result.id === local?.id || (onlyIfMissing && local?.content.length)) return false
  if (local !== undefined) yield* SavedVersions.save("backups", project, path, local)
  return yield* MemoryFolder.apply(memoryFolder, { path, local, result })
})

/** Restores one file, or each missing file of a project. Without a version, it takes the newest that differs. */
export const restore = Effect.fnUntraced(function* (target: string, version: string | undefined) {
  const link = yield* SyncState.requiredLink
  const selected = yield* Effect.fromResult(Backup.select(yield* SavedVersions.backups, target, version)).pipe(
    Effect.mapError(({ message }) => SyncState.fail("not found", message)),
  )
  const [{ project: key, file }] = selected
  const { accounts } = (yield* SyncState.mergeBase).settled
  const { projects } = yield* Projects.find({ keys: [key], accounts, hints: [] })
  const project = projects.find((one) => one.key === key)
  if (project === undefined)
    return yield* SyncState.fail("not found", `${key} is not on this machine. Copy the backup from ${file}.`)

  const restored: Array<Backup.Backup> = []
  const restoreAll = Effect.gen(function* () {
    for (const backup of selected) {
      if (restored.some(({ path }) => path === backup.path)) continue
      const onlyIfMissing = target === key && version === undefined
      if (yield* restoreFile(link, project.memoryFolder, backup, onlyIfMissing)) restored.push(backup)
    }
  })
  yield* SyncLock.holding(restoreAll)
  return { memoryFolder: project.memoryFolder, restored }
})
