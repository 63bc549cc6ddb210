/** The stable copy of the plugin, which outlives the checkout or package that it came from. */
import * as Effect from "effect/Effect"
import marketplace from "../../../.claude-plugin/marketplace.json" with { type: "json" }
import * as Path from "../../domain/base/Path.ts"
import type { InstallPaths } from "../../domain/install/InstallPaths.ts"
import { type FileError, Files, removeIfEmpty, removeTree, replace } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as InstallPlan from "./InstallPlan.ts"
import * as Leftover from "./Leftover.ts"

const MANIFEST = `${JSON.stringify(marketplace, null, 2)}\n`
const LARGEST_FILE = 64 * 1024 * 1024

/** Claude Code writes these into a plugin's folder. */
const isGenerated = (path: string): boolean =>
  /\/(\.claude-plugin\/types|tsconfig\.json|\.in_use|\.orphaned_at)$/.test(path)

export const isAlike = Effect.fnUntraced(function* (a: string, b: string): Effect.fn.Return<boolean, FileError, Files> {
  const files = yield* Files
  const [first, second] = yield* Effect.all([files.stat(a), files.stat(b)])
  if (first?.kind !== second?.kind) return false
  if (first?.kind !== "dir") return (yield* files.read(a, LARGEST_FILE)) === (yield* files.read(b, LARGEST_FILE))
  const names = new Set([...(yield* files.list(a)), ...(yield* files.list(b))].map(({ name }) => name))
  for (const name of names)
    if (!isGenerated(`${a}/${name}`) && !(yield* isAlike(`${a}/${name}`, `${b}/${name}`))) return false
  return true
})

/** Finishes the new copy before it replaces the old one, because running sessions start their hooks from there. */
const swapIn = Effect.fnUntraced(function* (source: string, plugin: string) {
  const files = yield* Files
  const [next, last] = [`${plugin}.new`, `${plugin}.old`]
  const tidy = Effect.andThen(removeTree(next), removeTree(last))
  yield* tidy
  yield* Effect.onError(InstallPlan.run(["cp", "-R", source, next]), () =>
    tidy.pipe(Log.ignore("A partial copy could not be removed.")),
  )
  if ((yield* files.stat(plugin)) !== undefined) yield* files.rename(plugin, last)
  yield* files.rename(next, plugin)
  yield* tidy
})

/** Compares the files' contents and not the version number. */
export const plan = Effect.fnUntraced(function* (source: string, paths: InstallPaths) {
  const files = yield* Files
  const manifest = `${paths.marketplace}/.claude-plugin/marketplace.json`
  const note = { action: "remove", path: paths.uninstalled, what: "note of the uninstall" } as const
  const removeNote = InstallPlan.step((yield* files.stat(note.path)) ? [note] : [], files.remove(note.path))
  if ((yield* files.read(manifest)) === MANIFEST && (yield* isAlike(source, paths.plugin))) return removeNote
  const action = (yield* files.stat(paths.plugin)) === undefined ? "add" : "replace"
  const running = action === "replace" ? yield* Leftover.runningSessions : []
  const sessions = `These sessions go on working, and get the whole update when you restart them: ${running.join(", ")}.`
  return InstallPlan.all([
    removeNote,
    InstallPlan.step(
      [{ action, path: paths.marketplace, what: "copy of the plugin" }],
      Effect.andThen(replace(manifest, MANIFEST), swapIn(source, paths.plugin)),
    ),
    running.length === 0 ? InstallPlan.nothing : InstallPlan.warning(sessions),
  ])
})

/**
 * Claude Code also copies the plugins as it installs them, although it loads ours in place. While its cache holds any
 * copy, it searches that folder at every start. Earlier copies stay while a session runs, since it may use them.
 */
export const planHostCopies = Effect.fnUntraced(function* ({ hostCopies: path }: InstallPaths) {
  const isThere = (yield* Files.use((files) => files.stat(path))) !== undefined
  if (isThere && (yield* Leftover.runningSessions).length > 0) return InstallPlan.nothing
  // Unlike a step, this also runs with no change to list, for the copies that this install is about to make.
  const removal: InstallPlan.Plan = {
    changes: isThere ? [{ action: "remove", path, what: "Claude Code's unused copies" }] : [],
    warnings: [],
    apply: Effect.andThen(removeTree(path), removeIfEmpty(Path.parent(path))).pipe(
      Log.ignore("Claude Code's unused copies of the plugins could not be removed."),
    ),
  }
  return removal
})
