/** The git config that a sync runs with: the user's settings for reaching the remote and naming the committer. */

const SECTIONS = /^(credential|url|http|ssh|protocol|gcrypt|user|committer)\./
const KEYS = new Set(["core.sshcommand", "core.gitproxy", "safe.directory"])

const quote = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`

/** The text of a config file, from the output of `git config --list -z`. */
export const forSync = (listing: string): string =>
  Array.from(listing.matchAll(/([^\0\n]+)(?:\n([^\0]*))?\0/g), ([, key = "", value]) => {
    if (!SECTIONS.test(key) && !KEYS.has(key)) return ""
    const [section, ...rest] = key.split(".")
    const subsection = rest.length > 1 ? ` ${quote(rest.slice(0, -1).join("."))}` : ""
    return `[${section}${subsection}]\n${rest.at(-1)}${value === undefined ? "" : ` = ${quote(value)}`}\n`
  }).join("")
