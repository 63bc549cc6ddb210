/** The stable copy of the plugin, which outlives the checkout or package that it came from. */
import * as Effect from "effect/Effect"
import marketplace from "../../../.claude-plugin/marketplace.json" with { type: "json" }
import type { InstallPaths } from "../../domain/install/InstallPaths.ts"
import { type FileError, Files, removeTree, replace } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as InstallPlan from "./InstallPlan.ts"
import * as Leftover from "./Leftover.ts"

const MANIFEST = `${JSON.stringify(marketplace, null, 2)}\n`
const LARGEST_FILE = 64 * 1024 * 1024

/** Claude Code writes these into a plugin's folder. */
const isGenerated = (path: string): boolean =>
  /\/(\.claude-plugin\/types|tsconfig\.json|\.in_use|\.orphaned_at)$/.test(path)

export const isAlike = Effect.fnUntraced(function* (
  one: string,
  other: string,
): Effect.fn.Return<boolean, FileError, Files> {
  const files = yield* Files
  const [first, second] = yield* Effect.all([files.stat(one), files.stat(other)])
  if (first?.kind !== second?.kind) return false
  if (first?.kind !== "dir") return (yield* files.read(one, LARGEST_FILE)) === (yield* files.read(other, LARGEST_FILE))
  const names = new Set([...(yield* files.list(one)), ...(yield* files.list(other))].map(({ name }) => name))
  for (const name of names)
    if (!isGenerated(`${one}/${name}`) && !(yield* isAlike(`${one}/${name}`, `${other}/${name}`))) return false
  return true
})

/** The new copy is whole before it takes the old one's place, since running sessions start their hooks from there. */
const swapIn = Effect.fnUntraced(function* (source: string, plugin: string) {
  const files = yield* Files
  const [next, last] = [`${plugin}.new`, `${plugin}.old`]
  const tidy = Effect.andThen(removeTree(next), removeTree(last))
  yield* tidy
  yield* Effect.onError(InstallPlan.run(["cp", "-R", source, next]), () =>
    tidy.pipe(Log.ignore("An unfinished copy stays.")),
  )
  if ((yield* files.stat(plugin)) !== undefined) yield* files.rename(plugin, last)
  yield* files.rename(next, plugin)
  yield* tidy
})

/** Goes by content, not by version number. */
export const plan = Effect.fnUntraced(function* (source: string, layout: InstallPaths) {
  const files = yield* Files
  const manifest = `${layout.marketplace}/.claude-plugin/marketplace.json`
  const revived = InstallPlan.step(
    (yield* files.stat(layout.uninstalled))
      ? [{ action: "remove", path: layout.uninstalled, what: "note of the uninstall" }]
      : [],
    files.remove(layout.uninstalled),
  )
  if ((yield* files.read(manifest)) === MANIFEST && (yield* isAlike(source, layout.plugin))) return revived
  const action = (yield* files.stat(layout.plugin)) === undefined ? "add" : "replace"
  const running = action === "replace" ? yield* Leftover.runningSessions : []
  return InstallPlan.all([
    revived,
    InstallPlan.step(
      [{ action, path: layout.marketplace, what: "copy of the plugin" }],
      Effect.andThen(replace(manifest, MANIFEST), swapIn(source, layout.plugin)),
    ),
    running.length === 0
      ? InstallPlan.nothing
      : InstallPlan.warning(
          `These sessions go on working, and get the whole update when you restart them: ${running.join(", ")}.`,
        ),
  ])
})
