/** Finds folders for a new session. It is asked at every key, so what it has read is kept for a few seconds. */
import * as Cache from "effect/Cache"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as FolderSuggestions from "../../domain/terminal/FolderSuggestions.ts"
import { Environment } from "../../services/Environment.ts"
import { Files, isFolder } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as KnownProjects from "../claude/KnownProjects.ts"
import * as SessionReader from "../sessions/SessionReader.ts"

const KEPT = "10 seconds"
const MAX_PROJECTS = 200

const recentProjects = Effect.gen(function* () {
  const { rows } = yield* SessionReader.snapshotWithLost
  const uses = rows.map(({ workingCopy, cwd, since }) => ({ folder: workingCopy ?? cwd, at: since }))
  const folders = FolderSuggestions.newestFirst([...uses, ...(yield* KnownProjects.all)])
  return yield* Effect.filter(folders.slice(0, MAX_PROJECTS), isFolder)
})

const foldersIn = (parent: string): Effect.Effect<ReadonlyArray<string>, never, Files> =>
  Files.use((files) => files.list(parent)).pipe(
    Effect.map((entries) => entries.flatMap(({ name, kind }) => (kind === "dir" ? [name] : []))),
    Log.orElseQuietly("A folder could not be listed.", []),
  )

export const make = Effect.gen(function* () {
  const { cwd, folders } = yield* Environment
  const recent = yield* Cache.make({ capacity: 1, timeToLive: KEPT, lookup: () => recentProjects })
  const listings = yield* Cache.make({ capacity: 16, timeToLive: KEPT, lookup: foldersIn })
  return Effect.fnUntraced(function* (typed: string) {
    if (typed.length > Path.MAX_LENGTH) return []
    const { parent } = FolderSuggestions.completing(typed, cwd, folders.home)
    const found = { projects: yield* Cache.get(recent, undefined), names: yield* Cache.get(listings, parent) }
    return FolderSuggestions.of(typed, found, { cwd, home: folders.home })
  })
})
