/** Backups, and versions that lost a conflict. Each lies at `<key>/<version>/<path>`. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import * as Backup from "../../domain/memory/Backup.ts"
import type { Blob } from "../../domain/memory/Blob.ts"
import type { Conflict } from "../../domain/memory/SyncReport.ts"
import { ByteFiles } from "../../services/ByteFiles.ts"
import { removeIfEmpty } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"
import * as SyncState from "./SyncState.ts"

type Kind = "backups" | "conflicts"

/** Returns the path of the saved file. */
export const save = Effect.fnUntraced(function* (kind: Kind, project: string, path: string, { id, content }: Blob) {
  const state = yield* State
  const paths = yield* SyncState.paths
  const [draft, saved] = [`${paths.scratch}/version`, `${paths[kind]}/${project}/${id.slice(0, 8)}/${path}`]
  yield* (yield* ByteFiles).write(state.absolute(draft), content)
  yield* state.rename(draft, saved)
  return state.absolute(saved)
})

const list = Effect.fnUntraced(function* (kind: Kind) {
  const state = yield* State
  const root = (yield* SyncState.paths)[kind]
  const found: Array<Backup.Backup> = []
  const folders = new Set([root])
  for (const folder of folders)
    for (const entry of yield* state.list(folder)) {
      const file = `${folder}/${entry.name}`
      const [project = "", version = "", ...parts] = file.slice(root.length + 1).split("/")
      const path = parts.join("/")
      if (entry.kind === "dir" && !entry.isLink) folders.add(file)
      else if (path !== "" && !entry.name.startsWith("."))
        found.push({ project, path, version, savedAt: Time.toIso(entry.mtimeMs), file: state.absolute(file) })
    }
  return found
})

/** Newest first. */
export const backups = Effect.map(list("backups"), (all) =>
  all.toSorted((one, other) => other.savedAt.localeCompare(one.savedAt)),
)

/** Removes the expired backups, and the folders that this empties. Conflicts stay until the user deletes them. */
export const prune = Effect.gen(function* () {
  const state = yield* State
  const root = (yield* SyncState.paths).backups
  for (const { project, version, path, file } of Backup.expired(yield* backups, yield* Clock.currentTimeMillis)) {
    yield* state.remove(`${root}/${project}/${version}/${path}`)
    yield* Effect.forEach(Path.ancestors(Path.parent(file)).slice(0, path.split("/").length), removeIfEmpty)
  }
}).pipe(Log.ignore("Old memory backups could not be removed."))

export const conflicts = Effect.map(list("conflicts"), (all) =>
  all.map(({ project, path, file }): Conflict => ({ project, path, otherVersion: file })),
)
