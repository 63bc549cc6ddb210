/** Follows Claude Code's `autoMemoryDirectory` setting, which moves the memory of one project or of all. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import type { LocalProject } from "../../domain/memory/LocalProject.ts"
import type { MemoryWarning, Moved } from "../../domain/memory/MemoryWarning.ts"
import * as ProjectKey from "../../domain/memory/ProjectKey.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import * as Settings from "../../services/Settings.ts"
import * as ManagedSettings from "../claude/ManagedSettings.ts"

/** The first of the files that has the setting decides. Claude Code uses the usual folder if the path is relative. */
const settingIn = Effect.fnUntraced(function* (files: ReadonlyArray<string>) {
  const { home } = (yield* Environment).folders
  for (const file of files) {
    const source = yield* Settings.readSource(file)
    const value = source._tag === "Broken" ? undefined : source.values.autoMemoryDirectory
    if (typeof value !== "string") continue
    const folder = Path.expand(value, home)
    return Path.isAbsolute(folder) ? { file, memoryFolder: Path.normalise(folder) } : undefined
  }
  return undefined
})

const realPath = (path: string) =>
  Files.use((files) => files.realPath(path)).pipe(
    Log.orElseQuietly("A real path is unknown.", undefined),
    Effect.map((real) => real ?? path),
  )

/** A sync copies everything in a memory folder, so it must not contain the user's other files. */
const isTooWide = Effect.fnUntraced(function* ({ memoryFolder }: Moved, ...projects: ReadonlyArray<string>) {
  const { home, claude, state } = (yield* Environment).folders
  const memory = yield* realPath(memoryFolder)
  const others = yield* Effect.forEach([home, claude, state, ...projects], realPath)
  return others.some((other) => Path.isWithin(memory, other))
})

/** A cloned repository could otherwise have any folder of the user's uploaded. */
const isTracked = Effect.fnUntraced(
  function* ({ file }: Moved, project: string) {
    const git = yield* Git
    if ((yield* git.checkout(project)) === undefined) return false
    const tracked = (yield* git.read(project, ["ls-files", "-z", "--", ":(icase).claude"])).toLowerCase().split("\0")
    // `.claude` itself is listed if it is a link or a submodule.
    return tracked.includes(".claude") || tracked.includes(`.claude/${Path.name(file)}`)
  },
  Log.orElse("Git could not tell whether a project's settings are tracked.", true),
)

/** In a repository's subfolders and worktrees, Claude Code reads the main checkout's settings.local.json, but not its settings.json. */
const isPartial = Effect.fnUntraced(function* ({ file }: Moved, project: string) {
  return Path.name(file) === "settings.json" && (yield* (yield* Git).checkout(project)) !== undefined
})

/** Gives the projects their moved folders, and adds the folder that all projects share as one more project. */
export const apply = Effect.fnUntraced(function* (usual: ReadonlyArray<LocalProject>) {
  const { claude } = (yield* Environment).folders
  const managed = yield* settingIn(yield* ManagedSettings.paths)
  const shared = managed ?? (yield* settingIn([`${claude}/settings.json`]))
  const warnings: Array<MemoryWarning> = []

  const projects = yield* Effect.forEach(
    usual,
    Effect.fnUntraced(function* (project) {
      const { folder } = project
      if (folder === null || managed !== undefined) return project
      const own = yield* settingIn([`${folder}/.claude/settings.local.json`, `${folder}/.claude/settings.json`])
      if (own === undefined || own.memoryFolder === shared?.memoryFolder) return project
      if (yield* isTracked(own, folder)) warnings.push({ kind: "tracked-setting", ...own })
      else if (yield* isTooWide(own, folder)) warnings.push({ kind: "wide-folder", ...own })
      else {
        if (shared === undefined && (yield* isPartial(own, folder))) warnings.push({ kind: "partial-setting", ...own })
        return { ...project, memoryFolder: own.memoryFolder }
      }
      return project
    }),
  )
  if (shared === undefined) return { projects, warnings }
  if (yield* isTooWide(shared)) warnings.push({ kind: "wide-folder", ...shared })
  else {
    warnings.push({ kind: "shared", ...shared })
    projects.push({ slug: ProjectKey.SHARED, key: ProjectKey.SHARED, folder: null, memoryFolder: shared.memoryFolder })
  }
  return { projects, warnings }
})
