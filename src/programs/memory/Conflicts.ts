/** The versions that lost a conflict, each at `<key>/<start of its blob id>/<path>` until the user deletes it. */
import * as Effect from "effect/Effect"
import type { Blob } from "../../domain/memory/GitObjects.ts"
import type { Conflict } from "../../domain/memory/SyncReport.ts"
import { ByteFiles } from "../../services/ByteFiles.ts"
import type { FileError } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import * as SyncState from "./SyncState.ts"

export const keep = Effect.fnUntraced(function* (project: string, path: string, { id, content }: Blob) {
  const state = yield* State
  const { scratch, conflicts } = yield* SyncState.place
  const [draft, kept] = [`${scratch}/conflict`, `${conflicts}/${project}/${id.slice(0, 8)}/${path}`]
  yield* (yield* ByteFiles).write(state.absolute(draft), content)
  yield* state.rename(draft, kept)
  return { project, path, otherVersion: state.absolute(kept) } satisfies Conflict
})

export const list = Effect.gen(function* () {
  const state = yield* State
  const { conflicts } = yield* SyncState.place

  const below = (parts: ReadonlyArray<string>): Effect.Effect<ReadonlyArray<Conflict>, FileError> =>
    state.list([conflicts, ...parts].join("/")).pipe(
      Effect.flatMap(
        Effect.forEach(({ name, kind, isLink }) => {
          const here = [...parts, name]
          if (kind === "dir" && !isLink) return below(here)
          const [project = "", , ...path] = here
          const otherVersion = state.absolute([conflicts, ...here].join("/"))
          const isKept = path.length > 0 && !name.startsWith(".")
          return Effect.succeed(isKept ? [{ project, path: path.join("/"), otherVersion }] : [])
        }),
      ),
      Effect.map((found) => found.flat()),
    )

  return yield* below([])
})
