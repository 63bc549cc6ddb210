/** The address of a git repository, in any form that git accepts. */
import * as Path from "../base/Path.ts"

const URL_FORM = /^[a-z][a-z\d+.-]*:\/\/(?:[^/]*:.*@|[^/]*@)?(\[[^\]]*\]|[^/:]*)(?::\d*)?([^?#]*)/i
const SCP_FORM = /^(?:[^/]*@)?(\[[^\]]*\]|[^/:]+):(.*)/

const split = (address: string): readonly [host: string, path: string] | undefined => {
  const found = Path.isAbsolute(address) ? null : (URL_FORM.exec(address) ?? SCP_FORM.exec(address))
  return found === null ? undefined : [found[1] ?? "", found[2] ?? ""]
}

/** Makes a relative path absolute, because git will run in other folders. */
export const absolute = (address: string, folder: string): string =>
  split(address) === undefined ? Path.resolve(folder, address) : address

/** For hosts whose SSH and HTTPS addresses differ by more than the scheme. */
const REWRITES: ReadonlyArray<readonly [RegExp, string]> = [
  [/^(?:www|ssh|altssh)\./, ""],
  [/^dev\.azure\.com\/v3\//, "dev.azure.com/"],
  [/\/_git\//, "/"],
  // Bitbucket Data Center.
  [/^([^/]+)\/scm(?=\/[^/]+\/[^/]+$)/, "$1"],
  [/\/?\.git$/, ""],
]

/** `host/path`, the same for every form of the address: no scheme, user, password, port, letter case or `.git`. */
export const canonical = (address: string): string => {
  const [host, path] = split(address) ?? ["", address]
  const joined = `${host}${Path.normalise(`/${path.replaceAll("%20", " ")}`)}`.toLowerCase()
  return REWRITES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), joined)
}

/** Replaces the credentials and the query of each URL in a text with `***`. An SSH user name stays. */
export const conceal = (text: string): string =>
  text.replace(/(?<!ssh):\/\/\S*@|:\/\/[^\s/:]*:\S*@/g, "://***@").replace(/(:\/\/[^\s?]*\?)[^\s']+/g, "$1***")

/** The address of `origin`, or else of the first remote, from the output of `git remote -v`. */
export const fromRemotes = (listing: string): string | undefined =>
  (/^origin\t(.+) \(fetch\)/m.exec(listing) ?? /\t(.+) \(fetch\)/.exec(listing))?.[1]
