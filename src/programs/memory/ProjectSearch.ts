/** Finds the folders of projects. A slug cannot be turned back into a path: `a-b` may be `a/b` or `a.b`. */
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as ProjectSlug from "../../domain/claude/ProjectSlug.ts"
import { Environment } from "../../services/Environment.ts"
import { Files, isFolder } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as KnownProjects from "../claude/KnownProjects.ts"

const SEARCH = { depth: 4, folders: 5000, skipped: /^(\.|node_modules$|Library$|AppData$)/ }

/** Slugs are made from real paths. */
export const realHome = Effect.gen(function* () {
  const { home } = (yield* Environment).folders
  return (yield* (yield* Files).realPath(home)) ?? home
})

/** The folders that Claude Code remembers having worked in. */
const visited: Effect.Effect<ReadonlyArray<string>, never, Environment | Files> = Effect.map(KnownProjects.all, (all) =>
  all.map(({ folder }) => folder),
)

const subfolders = (folder: string): Effect.Effect<ReadonlyArray<string>, never, Files> =>
  Files.use((files) => files.list(folder)).pipe(
    Log.orElseQuietly("A folder could not be searched for projects.", []),
    Effect.map((entries) =>
      entries.filter(({ kind, isLink }) => kind === "dir" && !isLink).map(({ name }) => Path.join(folder, name)),
    ),
  )

/** Every folder that has one of the slugs. Only folders that could lead to one are opened. */
const bySlugs = Effect.fnUntraced(function* (slugs: ReadonlyArray<string>, home: string) {
  const mayLeadToSlug = (folder: string): boolean => {
    const start = `${ProjectSlug.of(folder)}-`
    return slugs.some((slug) => `${slug}-`.startsWith(start))
  }
  // The search also starts at home, because listing a folder above it may be forbidden.
  const reached = new Set([home, ...(slugs.length === 0 ? [] : yield* subfolders("/"))].filter(mayLeadToSlug))
  for (const folder of reached) for (const next of (yield* subfolders(folder)).filter(mayLeadToSlug)) reached.add(next)
  return [...reached].filter((folder) => slugs.includes(ProjectSlug.of(folder)))
})

/** Every folder that Claude Code has worked in, followed by the folders of the remaining slugs. */
export const folders = Effect.fnUntraced(function* (slugs: ReadonlyArray<string>, home: string) {
  const known = yield* Effect.filter(yield* visited, isFolder)
  return [...known, ...(yield* bySlugs(Arr.difference(slugs, known.map(ProjectSlug.of)), home))]
})

/** The working copies near the top of the home folder, for a machine on which Claude Code has opened none yet. */
export const checkouts = Effect.fnUntraced(function* (home: string) {
  const files = yield* Files
  const found: Array<string> = []
  const depths = new Map([[home, 0]])
  for (const [folder, depth] of depths) {
    const marker = yield* files.stat(`${folder}/.git`).pipe(Log.orElseQuietly("A folder could not be read.", undefined))
    if (marker !== undefined && depth > 0) found.push(folder)
    else if (depth < SEARCH.depth && depths.size < SEARCH.folders)
      for (const next of yield* subfolders(folder))
        if (!SEARCH.skipped.test(Path.name(next))) depths.set(next, depth + 1)
  }
  return found
})
