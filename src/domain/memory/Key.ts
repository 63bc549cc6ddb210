/** The name that a project has on every machine. It is the project's folder in the repository. */
import * as Path from "../host/Path.ts"
import * as Slug from "../host/Slug.ts"
import * as Digest from "../text/Digest.ts"
import * as Address from "./Address.ts"

const LONGEST = 200
const BY_PATH = /^(home|root)((?:-[A-Za-z\d-]*)?)$/

/** `github.com+acme+app`. Only keys of this kind hold a plus. */
export const ofRemote = (address: string): string => {
  const canonical = Address.canonical(address)
  const key = canonical.replaceAll("/", "+").replace(/[^\w.+-]|^\.|\.$/g, "_")
  const isFaithful = key.length <= LONGEST && key.replaceAll("+", "/") === canonical
  return isFaithful ? key : `${key.slice(0, LONGEST)}+${Digest.sha256(canonical).slice(0, 8)}`
}

/** `home-code-app` for `~/code/app`, and `root-srv-app` for `/srv/app`. */
export const ofFolder = (folder: string, home: string): string =>
  Slug.of(Path.isWithin(home, folder) ? Path.join("home", folder.slice(home.length)) : Path.join("root", folder))

/** The same, for a project whose folder cannot be found. */
export const ofSlug = (slug: string, home: string): string => {
  const prefix = Slug.of(home)
  return `${slug}-`.startsWith(`${prefix}-`) ? `home${slug.slice(prefix.length)}` : `root-${slug.replace(/^-/, "")}`
}

/** Where this machine files the project, if the key alone tells. A slug that was cut short does not. */
export const toSlug = (key: string, home: string): string | undefined => {
  const [, anchor, rest = ""] = BY_PATH.exec(key) ?? []
  const slug = anchor === "home" ? Slug.of(home) + rest : rest
  return slug !== "" && Math.max(slug.length, key.length) <= LONGEST && ofSlug(slug, home) === key ? slug : undefined
}
