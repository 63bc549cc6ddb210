/** Stores whether the automatic handoff is on for each project. A project's git worktrees share its mode. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import * as AutoMode from "../../domain/handoff/AutoMode.ts"
import { Files } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"
import * as Briefs from "./Briefs.ts"

/** For a folder in a linked worktree, the same folder in the repository's main checkout. Otherwise the folder itself. */
export const inMainCheckout = Effect.fnUntraced(function* (folder: string) {
  const checkout = yield* Git.use((git) => git.checkout(folder))
  if (checkout === undefined || checkout.gitDir === checkout.commonDir) return folder
  const { root, commonDir } = checkout
  const real = yield* Files.use((files) => files.realPath(folder)).pipe(
    Log.orElse("A project has no real path.", undefined),
  )
  // A bare repository has no main checkout, so its own folder is used.
  const main = Path.name(commonDir) === ".git" ? Path.parent(commonDir) : commonDir
  return Path.join(main, (real ?? root).slice(root.length))
})

/**
 * The mode stored for exactly this folder, and the file that a change goes to. The first project with a slug gets
 * mode.json. A mode.json from 0.2.0 names no project, so it is never changed and applies to each until it has its own.
 */
export const stored = Effect.fnUntraced(function* ({ work, project }: Briefs.BriefFolder) {
  const { load } = yield* State
  const [firstPath, ownPath] = [`${work}/mode.json`, `${work}/mode-${Text.sha256(project ?? "").slice(0, 16)}.json`]
  const [first, own] = [yield* load(firstPath, AutoMode.AutoMode), yield* load(ownPath, AutoMode.AutoMode)]
  if (own !== undefined) return { project, path: ownPath, mode: own }
  if (first === undefined || project === undefined || first.project === project)
    return { project, path: firstPath, mode: first ?? AutoMode.initial }
  return { project, path: ownPath, mode: first.project === undefined ? first : AutoMode.initial }
})

const mainFolder = Effect.fnUntraced(function* (folder: Briefs.BriefFolder) {
  const main = folder.project && (yield* inMainCheckout(folder.project))
  return !main || main === folder.project ? folder : yield* Briefs.of(main)
})

const inEffect = Effect.fnUntraced(function* (folder: Briefs.BriefFolder, main: Briefs.BriefFolder) {
  const shared = yield* stored(main)
  if (main === folder || shared.mode.coversWorktrees) return shared
  const own = yield* stored(folder)
  return own.mode.isOn === null ? shared : own
})

export const read = Effect.fnUntraced(function* (folder: Briefs.BriefFolder) {
  return (yield* inEffect(folder, yield* mainFolder(folder))).mode
})

export const change = Effect.fnUntraced(function* (folder: Briefs.BriefFolder, next: AutoMode.Change) {
  const [state, main] = [yield* State, yield* mainFolder(folder)]
  const update = Effect.gen(function* () {
    const current = yield* inEffect(folder, main)
    const mode = next(current.mode)
    const { path, project } = mode.coversWorktrees ? yield* stored(main) : current
    yield* state.save(path, { ...mode, project })
  })
  yield* state.locked(`${main.work}/mode.json`, update)
})
