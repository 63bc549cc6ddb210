/** The name that a project has on every machine. It is the project's folder in the repository. */
import * as Arr from "effect/Array"
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import * as ProjectSlug from "../claude/ProjectSlug.ts"
import * as RemoteAddress from "./RemoteAddress.ts"

const LONGEST = 200
const BY_PATH = /^(home|root)((?:-[A-Za-z\d-]*)?)$/

/** `github.com+acme+app`. Only keys of this kind hold a plus. */
export const ofRemote = (address: string): string => {
  const canonical = RemoteAddress.canonical(address)
  const key = canonical.replaceAll("/", "+").replace(/[^\w.+-]|^\.|\.$/g, "_")
  const isFaithful = key.length <= LONGEST && key.replaceAll("+", "/") === canonical
  return isFaithful ? key : `${key.slice(0, LONGEST)}+${Text.sha256(canonical).slice(0, 8)}`
}

/** `home-code-app` for `~/code/app`, and `root-srv-app` for `/srv/app`. */
export const ofFolder = (folder: string, home: string): string =>
  ProjectSlug.of(Path.isWithin(home, folder) ? Path.join("home", folder.slice(home.length)) : Path.join("root", folder))

/** The same, for a project whose folder cannot be found. */
export const ofSlug = (slug: string, home: string): string => {
  const prefix = ProjectSlug.of(home)
  return `${slug}-`.startsWith(`${prefix}-`) ? `home${slug.slice(prefix.length)}` : `root-${slug.replace(/^-/, "")}`
}

/** Where this machine files the project, if the key alone tells. A slug that was cut short does not. */
export const toSlug = (key: string, home: string): string | undefined => {
  const [, anchor, rest = ""] = BY_PATH.exec(key) ?? []
  const slug = anchor === "home" ? ProjectSlug.of(home) + rest : rest
  return slug !== "" && Math.max(slug.length, key.length) <= LONGEST && ofSlug(slug, home) === key ? slug : undefined
}

// A project as this machine has it.

export interface Project {
  /** Its folder's name in `<claude dir>/projects`. */
  readonly slug: string
  readonly key: string
  /** Where its code lies, if that could be found. */
  readonly folder: string | null
}

export const memoryFolder = (claudeFolder: string, slug: string): string => `${claudeFolder}/projects/${slug}/memory`

/**
 * Clones of one remote share a key, and take turns as if they were machines: first to last, then
 * back again, so that the first gets what the last brought. No turn holds a key twice.
 */
export const turns = (projects: ReadonlyArray<Project>): ReadonlyArray<ReadonlyArray<Project>> => {
  const queues = Object.values(Arr.groupBy(projects, ({ key }) => key)).map((clones) => [
    ...clones,
    ...clones.slice(0, -1),
  ])
  const count = Math.max(1, ...queues.map(({ length }) => length))
  return Arr.makeBy(count, (turn) => queues.flatMap((queue) => queue[turn] ?? []))
}
