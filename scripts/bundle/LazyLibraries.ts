/** Makes a bundle evaluate a parser only when it is first called. Few calls need one, and a hook starts for every call. */
import { createRequire } from "node:module"
import type { Plugin } from "rolldown"

/** Each library, with the functions and classes that the source imports from it. */
const LIBRARIES: Readonly<Record<string, ReadonlyArray<string>>> = {
  "js-yaml": ["load"],
  "smol-toml": ["parse"],
  yaml: ["isMap", "isNode", "isSeq", "LineCounter", "parseDocument"],
}
const PREFIX = "\0lazy:"

export const defer: Plugin = {
  name: "lazy-libraries",
  resolveId: (id) => (Object.hasOwn(LIBRARIES, id) ? PREFIX + id : null),
  load: (id) => {
    if (!id.startsWith(PREFIX)) return null
    const library = id.slice(PREFIX.length)
    const file = JSON.stringify(createRequire(import.meta.url).resolve(library))
    const stub = (name: string): string =>
      `export function ${name}(...args) { const it = require(${file}).${name}; return new.target ? new it(...args) : it(...args) }`
    return LIBRARIES[library]?.map(stub).join("\n")
  },
}
