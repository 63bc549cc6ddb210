/** What would be lost with a tree of files. */
import * as Memo from "../../base/Memo.ts"
import * as Path from "../../base/Path.ts"
import * as Command from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import type * as Word from "../../shell/Word.ts"
import * as Location from "../Location.ts"
import type { Scene } from "../Rule.ts"

export type Stake = "project" | "history" | "work" | "outside" | "unknown"

const isGeneratedName =
  Names.oneOf(`node_modules dist coverage htmlcov __pycache__ .next .nuxt .output .svelte-kit .astro
  .turbo .cache .parcel-cache .vite .angular .expo .docusaurus .nyc_output .pytest_cache .mypy_cache .ruff_cache .tox
  .nox .venv venv .eggs .gradle .dart_tool .terraform .serverless .stack-work .zig-cache zig-out _build _site cdk.out
  storybook-static playwright-report test-results bower_components Pods DerivedData CMakeFiles .DS_Store Thumbs.db`)
const GENERATED_FILE = /\.(egg-info|tsbuildinfo|py[co]|class|o|log|tmp|swp|orig|rej|bak|map)$|^cmake-build-/
/** These are usually build output, but some projects keep sources under these names. */
const isOftenGenerated = Names.oneOf("build .build out target bin obj tmp .tmp temp cache logs vendor deps")

const isGenerated = (path: string): boolean =>
  path.split("/").some((name) => isGeneratedName(name) || GENERATED_FILE.test(name))

const looksGenerated = (path: string): boolean =>
  isGenerated(path) || (!/(^|\/)src\//.test(path) && path.split("/").some(isOftenGenerated))

const TEMPORARY = /^(.*\/(appdata\/local|windows)\/temp|(\/private)?\/(tmp|var\/tmp|var\/folders|dev\/shm))(?=\/|$)/i
const WILDCARD = /[*?[{]/

/** Whether deleting `path`, which may hold wildcards, removes all of `folder`. */
const covers = (path: string, folder: string, { folders: { platform } }: Scene): boolean => {
  const names = Path.comparable(folder, platform).split("/")
  const wanted = Path.comparable(path, platform)
    .replace(/\/$/, "")
    .replace(/(\/\*\*?)+$/, "")
    .split("/")
  return wanted.length <= names.length && wanted.every((name, index) => Names.fits(name, names[index] ?? ""))
}

/** The temporary folder that a path is, or lies in. */
export const temporaryRoot = (path: string, scene: Scene): string | undefined => {
  const { home, platform } = scene.folders
  const isIn = (folder: string): boolean => Path.below(folder, path, platform) !== undefined
  const root =
    TEMPORARY.exec(Path.comparable(path, platform))?.[0] ??
    [Location.temporaryFolder("TMPDIR", scene) ?? [], "/tmp"]
      .flat()
      .flatMap((folder) => Location.both(folder, scene))
      .find(isIn)
  if (root === undefined) return undefined
  // The home folder and the folder above the project are never temporary, even inside /tmp.
  const kept = [...Location.both(home, scene), ...Location.both(scene.project, scene).map(Path.parent)]
  const isKept = (folder: string) => Path.below(root, folder, platform) && (isIn(folder) || covers(path, folder, scene))
  return kept.some(isKept) ? undefined : root
}

const isTemporary = (path: string, scene: Scene): boolean => temporaryRoot(path, scene) !== undefined

const STATUS = ["status", "--porcelain", "-z", "--no-renames", "-uall"]

/** The paths in a status that hold uncommitted work. */
const workIn = (status: string): ReadonlyArray<string> =>
  status.split("\0").flatMap((entry) => {
    const isOutput = entry.startsWith("??") ? looksGenerated : isGenerated
    return entry === "" || /^( D|D )/.test(entry) || isOutput(entry.slice(3)) ? [] : [entry.slice(3)]
  })

const hasWorkAt = (root: string, relative: string, { facts, folders }: Scene): boolean => {
  // git matches paths by letter case even where the file system does not.
  const icase = folders.platform === "linux" ? "" : ",icase"
  const specs = WILDCARD.test(relative) ? [`:(glob${icase})${relative}`, `:(glob${icase})${relative}/**`] : []
  const status = facts.git(root, ...STATUS, "--", `:(literal${icase})${relative}`, ...specs).value
  // Outside a repository nothing is committed.
  if (status === undefined)
    return !looksGenerated(relative) && (specs.length > 0 || facts.kind(`${root}/${relative}`)._tag !== "Absent")
  return workIn(status).length > 0
}

/** A line with more commands asks git once about the whole project, and not about each target. */
const FEW_COMMANDS = 16

/** The paths that are or hold uncommitted work. Outside a repository, these are the names at the top. */
const pathsWithWork = (root: string, { facts, folders }: Scene) => {
  const fold = (path: string): string => Path.comparable(`/${path}`, folders.platform)
  // git names the paths from the top of the working copy, which may lie above the project.
  const prefix = facts.git(root, "rev-parse", "--show-prefix").value?.trim()
  const status = facts.git(root, ...STATUS, "--", ".").value
  if (status === undefined) {
    const names = facts.list(root).value
    const top = new Set(names?.map(fold))
    return (relative: string) => !looksGenerated(relative) && (!names || top.has(fold(relative.split("/", 1).join())))
  }
  const work = new Set(workIn(status).flatMap((path) => Path.ancestors(fold(path))))
  return (relative: string) => prefix === undefined || work.has(Path.normalise(fold(prefix + relative)))
}

const knownWork = Memo.byIdentity((_scene: Scene) => new Map<string, (relative: string) => boolean>())

const hasWork = (root: string, relative: string, scene: Scene): boolean => {
  if (scene.commands.length <= FEW_COMMANDS) return hasWorkAt(root, relative, scene)
  const holdsWork = knownWork(scene).get(root) ?? pathsWithWork(root, scene)
  knownWork(scene).set(root, holdsWork)
  const wildcard = relative.search(WILDCARD)
  if (wildcard < 0) return holdsWork(relative)
  const folder = relative.slice(0, Math.max(0, relative.lastIndexOf("/", wildcard)))
  return (folder === "" || holdsWork(folder)) && hasWorkAt(root, relative, scene)
}

const inside = (root: string, path: string, isNarrowed: boolean, scene: Scene): Stake | undefined => {
  const { platform } = scene.folders
  const relative = Path.below(root, path, platform) ?? ""
  if (covers(path, root, scene) && !isNarrowed) return "project"
  if (isGenerated(relative)) return undefined
  const names = (platform === "linux" ? relative : relative.toLowerCase()).split("/")
  const top = names[0] === "**" ? names[1] : names[0]
  if (top?.startsWith(".") && Names.fits(top.replace(/\?|\[[^\]]{0,9}\]/g, "*"), ".git"))
    return /\.lock$|\/rebase-(merge|apply)$/.test(relative) ? undefined : "history"
  if (names.at(-1) === ".git" && scene.facts.kind(path)._tag !== "Absent") return "history"
  return hasWork(root, relative || "**", scene) ? "work" : undefined
}

/** Follows links as `rm` does: the last part of the path is followed only if a slash comes after it. */
const followed = (path: string, hasSlash: boolean, scene: Scene): string => {
  const wildcard = path.search(WILDCARD)
  if (wildcard < 0) return (hasSlash ? Location.real : Location.entry)(path, scene)
  const cut = path.lastIndexOf("/", wildcard) + 1
  return Path.join(Location.real(Path.normalise(path.slice(0, cut)), scene), path.slice(cut))
}

const local = (written: string, hasSlash: boolean, isNarrowed: boolean, scene: Scene): Stake | undefined => {
  const { project, cwd, facts } = scene
  const { home, platform } = scene.folders
  if (isGenerated(Path.below(project, written, platform) ?? "")) return undefined
  const path = followed(written, hasSlash, scene)
  const holds = (folder: string): boolean => Path.below(folder, path, platform) !== undefined
  const roots = Location.both(project, scene)
  const root = roots.find(holds)
  if (root !== undefined) return inside(root, path, isNarrowed, scene)
  if (roots.some((folder) => covers(written, folder, scene) || covers(path, folder, scene))) return "project"
  if (isTemporary(path, scene)) return undefined
  // The session may have started in a part of the working copy, or have moved on to a worktree.
  const top = facts.git(cwd, "rev-parse", "--show-toplevel").value?.trim()
  const checkout = top && Path.native(top, platform)
  if (!checkout || Location.both(home, scene).some((one) => Path.isSame(one, checkout, platform))) return "outside"
  return holds(checkout) ? inside(checkout, path, isNarrowed, scene) : "outside"
}

const PROJECT_VARIABLE = /^\$(\(git rev-parse --show-toplevel\)|\{?CLAUDE_PROJECT_DIR\b\}?)/
const TEMPORARY_VARIABLE = /^\$\{?(RUNNER_TEMP|TMPDIR|TEMP|TMP)\b\}?(?=\/[^/$])/
const FIND_TEST = /^-([acm](time|min)|newer\w*|size|i?regex|user|perm)$/

/** `folder` is where a relative target starts. */
export const of = (
  target: Word.Word,
  folder: string | undefined,
  command: Command.Command,
  scene: Scene,
): Stake | undefined => {
  const text = target.text.replace(PROJECT_VARIABLE, () => scene.project).replace(TEMPORARY_VARIABLE, "/tmp")
  const searches = target.sources.flatMap(({ program, args }) => [program, ...args.map((arg) => arg.text)])
  if (text === "" || searches.includes("-empty") || /^\$\(mktemp\b[^()]*\)[^.]*$/.test(text)) return undefined
  if (text.length > Path.MAX_LENGTH) return "unknown"
  if (!target.isKnown && (text === target.text || /[$`]/.test(text))) {
    // The known start of a path can be enough to tell that it is temporary, or build output in the project.
    const start = /^[^$`%(]*\/(?=[^/$`%(]*[$`%(])/.exec(text)?.[0]
    const path = start === undefined || text.includes("..") ? undefined : Path.resolve(folder ?? "/", `${start}x`)
    const relative = Location.both(scene.project, scene)
      .map((root) => path && Path.below(root, path, scene.folders.platform))
      .find(Boolean)
    const isOutput = relative !== undefined && (looksGenerated(relative) || isGeneratedName(Path.name(text)))
    return isOutput || (path !== undefined && isTemporary(path, scene)) ? undefined : "unknown"
  }
  const word = { ...target, text, isKnown: true }
  const path = command.place === "local" ? Location.of(word, folder, scene) : Command.pathOf(word, folder)
  if (path === undefined) return looksGenerated(text) && !text.includes("..") ? undefined : "unknown"
  if (command.place !== "local") {
    const isOutput = command.place === "container" && (isGenerated(path) || /^\/var\/(cache|lib\/apt)\//.test(path))
    return isOutput || TEMPORARY.test(path) ? undefined : "outside"
  }
  const isNarrowed = searches.some((word) => word === "where-object" || FIND_TEST.test(word))
  return local(path, text.endsWith("/"), isNarrowed, scene)
}
