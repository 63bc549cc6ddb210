/** Finds this machine's projects, each with its memory folder and the key that it has on every machine. */
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as GitFiles from "../../domain/base/GitFiles.ts"
import * as ProjectSlug from "../../domain/claude/ProjectSlug.ts"
import type { LocalProject } from "../../domain/memory/LocalProject.ts"
import * as MemoryIndex from "../../domain/memory/MemoryIndex.ts"
import type { MemoryWarning } from "../../domain/memory/MemoryWarning.ts"
import type { Snapshot } from "../../domain/memory/MergeBase.ts"
import * as ProjectKey from "../../domain/memory/ProjectKey.ts"
import * as RemoteAddress from "../../domain/memory/RemoteAddress.ts"
import { Environment } from "../../services/Environment.ts"
import { Files, isFolder } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import * as MovedMemory from "./MovedMemory.ts"
import * as ProjectSearch from "./ProjectSearch.ts"

/** Claude Code keeps one memory for a repository's subfolders and worktrees, under its main checkout. */
const mainCheckoutOf = Effect.fnUntraced(function* (folder: string) {
  const checkout = yield* (yield* Git).checkout(folder)
  if (checkout === undefined) return undefined
  const { root, gitDir, commonDir } = checkout
  return { folder: gitDir === commonDir ? root : (GitFiles.mainWorktree(commonDir) ?? commonDir), commonDir }
})

const keyOf = Effect.fnUntraced(function* (folder: string, commonDir: string | undefined, home: string) {
  if (commonDir === undefined) return ProjectKey.ofFolder(folder, home)
  const remotes = yield* (yield* Git).read(folder, ["remote", "-v"], { env: { GIT_DIR: commonDir }, timeoutMs: 30_000 })
  const address = RemoteAddress.fromRemotes(remotes)
  if (address === undefined) return ProjectKey.ofFolder(folder, home)
  return ProjectKey.ofRemote(RemoteAddress.absolute(address, folder))
})

export interface Wanted {
  /** The keys in the repository. A project that has no memory here yet is included only if its key is one of them. */
  readonly keys: ReadonlyArray<string>
  readonly accounts: Snapshot["accounts"]
  /** More folders that may hold a project. */
  readonly hints: ReadonlyArray<string>
}

export const find = Effect.fnUntraced(function* ({ keys, accounts, hints }: Wanted) {
  const { folders, cwd } = yield* Environment
  const files = yield* Files
  const home = yield* ProjectSearch.realHome
  const remembered = new Map(Object.entries(accounts).map(([slug, { key }]) => [slug, key]))

  const existing = (yield* files.list(`${folders.claude}/projects`)).map(({ name }) => name)
  const inRepository = keys.flatMap((key) => ProjectKey.toSlug(key, home) ?? [])
  const slugs = Arr.dedupe([...existing, ...remembered.keys(), ...inRepository]).filter(
    (slug) => slug !== ProjectKey.SHARED,
  )

  const places = [...(yield* ProjectSearch.folders(slugs, home)), ...hints, cwd]
  // Each folder, with its git folder if it is a main checkout.
  const candidates = new Map<string, string | undefined>()
  for (const place of places) {
    const main = yield* mainCheckoutOf(place)
    if (!candidates.has(place)) candidates.set(place, undefined)
    if (main !== undefined) candidates.set(main.folder, main.commonDir)
  }
  const bySlug = new Map(Object.entries(Arr.groupBy([...candidates.keys()], ProjectSlug.of)))

  const identify = Effect.fnUntraced(function* (slug: string) {
    const [folder, ...others] = bySlug.get(slug) ?? []
    const guess = remembered.get(slug) ?? ProjectKey.ofSlug(slug, home)
    const memoryFolder = `${folders.claude}/projects/${slug}/memory`
    if (folder === undefined || others.length > 0) return { slug, key: guess, folder: null, memoryFolder }
    const key = yield* keyOf(folder, candidates.get(folder), home).pipe(
      Log.orElseQuietly("A project's remote could not be read.", guess),
    )
    return { slug, key, folder, memoryFolder }
  })

  const usual = yield* Effect.forEach(Arr.union(slugs, bySlug.keys()).toSorted(), identify, { concurrency: 4 })
  const moved = yield* MovedMemory.apply(usual)
  const projects = yield* Effect.filter(moved.projects, ({ key, memoryFolder }) =>
    keys.includes(key) ? Effect.succeed(true) : isFolder(memoryFolder),
  )
  return { projects, warnings: moved.warnings }
})

/** A warning for each index that Claude Code loads only in part. */
export const longIndexes = Effect.fnUntraced(function* (projects: ReadonlyArray<LocalProject>) {
  const files = yield* Files
  const warnings: Array<MemoryWarning> = []
  for (const { key, memoryFolder } of projects) {
    const file = `${memoryFolder}/${MemoryIndex.NAME}`
    const text = yield* files.read(file).pipe(Log.orElseQuietly("A memory index could not be measured.", undefined))
    const length = MemoryIndex.measure(text ?? "")
    if (length.loadedLines < length.lines) warnings.push({ kind: "long-index", project: key, file, ...length })
  }
  return warnings
})
