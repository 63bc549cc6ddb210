/** The `watchdeck` command, and the path of the Node that it and the hooks start. */
import * as Effect from "effect/Effect"
import * as NodeVersion from "../../domain/base/NodeVersion.ts"
import * as Path from "../../domain/base/Path.ts"
import * as InstallMessages from "../../domain/install/InstallMessages.ts"
import type { InstallPaths } from "../../domain/install/InstallPaths.ts"
import * as Launcher from "../../domain/install/Launcher.ts"
import { Environment } from "../../services/Environment.ts"
import { Files, replace } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as SearchPath from "../base/SearchPath.ts"
import * as InstallPlan from "./InstallPlan.ts"

/** `package` is the link that a global npm install makes. */
export type Owner = "nobody" | "us" | "package" | "other"

export const owner = Effect.fnUntraced(
  function* (path: string): Effect.fn.Return<Owner, unknown, Files> {
    const files = yield* Files
    if ((yield* files.stat(path)) === undefined) return "nobody"
    if (/watchdeck[^/]*\/dist\/cli\.js$/.test((yield* files.realPath(path)) ?? "")) return "package"
    return Launcher.isOurs((yield* files.read(path)) ?? "") ? "us" : "other"
  },
  Log.orElseQuietly("A launcher could not be read, and counts as another program.", "other"),
)

/** Why typing `watchdeck` would not start watchdeck, if the launcher is in place. */
export const obstacle = Effect.fnUntraced(function* ({ launcher, ownLauncher }: InstallPaths) {
  const folder = Path.parent(launcher)
  const first = yield* SearchPath.find("watchdeck")
  const firstOwner = first === undefined ? "nobody" : yield* owner(first)
  if (firstOwner === "us" || firstOwner === "package") return undefined
  if ((yield* owner(launcher)) === "other") return InstallMessages.foreignLauncher(launcher, ownLauncher)

  const onPath = yield* SearchPath.folders
  if (!onPath.includes(folder)) return InstallMessages.offPath(folder)
  return first !== undefined && onPath.indexOf(Path.parent(first)) < onPath.indexOf(folder)
    ? InstallMessages.shadowed(first, folder)
    : undefined
})

/** Sets the mode before the rename, because the next install compares only the text and would not fix the mode. */
const write = Effect.fnUntraced(function* (path: string, text: string, mode: string) {
  const files = yield* Files
  const next = `${path}.new`
  yield* replace(next, text).pipe(
    Effect.andThen(InstallPlan.run(["chmod", mode, next])),
    Effect.andThen(files.rename(next, path)),
    Effect.onError(() => files.remove(next).pipe(Log.ignore("A partial launcher could not be removed."))),
  )
})

const planFile = Effect.fnUntraced(function* (path: string, text: string, what: string, mode: string) {
  const before = yield* Files.use((files) => files.read(path))
  return InstallPlan.step(
    before === text ? [] : [{ action: before === undefined ? "add" : "replace", path, what }],
    write(path, text, mode),
  )
})

export const plan = Effect.fnUntraced(function* (paths: InstallPaths, origin: Launcher.Origin) {
  const { node, nodeVersion } = yield* Environment
  const words = [node, ...NodeVersion.startOption(nodeVersion)]
  const script = Launcher.script(paths, origin)
  const isFree = ["nobody", "us"].includes(yield* owner(paths.launcher))
  const problem = yield* obstacle(paths)
  return InstallPlan.all([
    yield* planFile(paths.node, `${words.join("\n")}\n`, `path of Node, ${node}`, "600"),
    yield* planFile(paths.ownLauncher, script, "launcher for the status line", "755"),
    isFree ? yield* planFile(paths.launcher, script, "launcher", "755") : InstallPlan.nothing,
    problem === undefined ? InstallPlan.nothing : InstallPlan.warning(problem.en.join(" ")),
  ])
})
