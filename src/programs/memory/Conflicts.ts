/** The versions that lost a conflict. Each stays at `<key>/<start of its blob id>/<path>` until the user deletes it. */
import * as Effect from "effect/Effect"
import type { Blob } from "../../domain/memory/Blob.ts"
import type { Conflict } from "../../domain/memory/SyncReport.ts"
import { ByteFiles } from "../../services/ByteFiles.ts"
import { State } from "../../services/State.ts"
import * as SyncState from "./SyncState.ts"

export const keep = Effect.fnUntraced(function* (project: string, path: string, { id, content }: Blob) {
  const state = yield* State
  const { scratch, conflicts } = yield* SyncState.paths
  const [draft, kept] = [`${scratch}/conflict`, `${conflicts}/${project}/${id.slice(0, 8)}/${path}`]
  yield* (yield* ByteFiles).write(state.absolute(draft), content)
  yield* state.rename(draft, kept)
  return { project, path, otherVersion: state.absolute(kept) } satisfies Conflict
})

export const list = Effect.gen(function* () {
  const state = yield* State
  const { conflicts } = yield* SyncState.paths
  const found: Array<Conflict> = []
  const folders = new Set([conflicts])
  for (const folder of folders)
    for (const { name, kind, isLink } of yield* state.list(folder)) {
      const file = `${folder}/${name}`
      const [project = "", , ...path] = file.slice(conflicts.length + 1).split("/")
      if (kind === "dir" && !isLink) folders.add(file)
      else if (path.length > 0 && !name.startsWith("."))
        found.push({ project, path: path.join("/"), otherVersion: state.absolute(file) })
    }
  return found
})
