/** The name that a project has on every machine. It is the project's folder in the repository. */
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import * as ProjectSlug from "../claude/ProjectSlug.ts"
import * as RemoteAddress from "./RemoteAddress.ts"

const LONGEST = 200
const BY_PATH = /^(home|root)((?:-[A-Za-z\d-]*)?)$/

/** The one memory that all projects use when the user's settings have `autoMemoryDirectory`. */
export const SHARED = "all-projects"

/** `github.com+acme+app`. Only keys made from a remote contain a plus sign. */
export const ofRemote = (address: string): string => {
  const canonical = RemoteAddress.canonical(address)
  const key = canonical.replaceAll("/", "+").replace(/[^\w.+-]|^\.|\.$/g, "_")
  const isReversible = key.length <= LONGEST && key.replaceAll("+", "/") === canonical
  return isReversible ? key : `${key.slice(0, LONGEST)}+${Text.sha256(canonical).slice(0, 8)}`
}

/** `home-code-app` for `~/code/app`, and `root-srv-app` for `/srv/app`. */
export const ofFolder = (folder: string, home: string): string =>
  ProjectSlug.of(Path.isWithin(home, folder) ? Path.join("home", folder.slice(home.length)) : Path.join("root", folder))

/** The same, for a project whose folder cannot be found. */
export const ofSlug = (slug: string, home: string): string => {
  const prefix = ProjectSlug.of(home)
  return `${slug}-`.startsWith(`${prefix}-`) ? `home${slug.slice(prefix.length)}` : `root-${slug.replace(/^-/, "")}`
}

/** The project's slug on this machine, if it follows from the key. A shortened slug does not. */
export const toSlug = (key: string, home: string): string | undefined => {
  const [, anchor, rest = ""] = BY_PATH.exec(key) ?? []
  const slug = anchor === "home" ? ProjectSlug.of(home) + rest : rest
  return slug !== "" && Math.max(slug.length, key.length) <= LONGEST && ofSlug(slug, home) === key ? slug : undefined
}
