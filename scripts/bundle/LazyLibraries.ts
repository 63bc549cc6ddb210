/** Makes a bundle load a library only when it is first called. Few calls need one, and a hook starts for every call. */
import type { Plugin } from "rolldown"

/** Each library, with the functions and classes that the source imports from it. */
const LIBRARIES: Readonly<Record<string, ReadonlyArray<string>>> = {
  "@exodus/bytes/encoding-lite.js": ["getBOMEncoding", "legacyHookDecode"],
  diff: ["diffArrays"],
  "fast-string-width": ["default"],
  "get-east-asian-width": ["eastAsianWidthType"],
  ignore: ["default"],
  "js-yaml": ["load"],
  "jsonc-parser": ["applyEdits", "parseTree", "visit"],
  "smol-toml": ["parse"],
  yaml: ["isMap", "isNode", "isSeq", "LineCounter", "parseDocument"],
}
const STUB = "\0stub:"
const LIBRARY = "\0library:"

const partOf = (library: string): string => library.replaceAll(/\W+/g, "-").replace(/^-/, "")

/** The module that exports what the source needs of each library, by the name of its part. */
export const entries: ReadonlyMap<string, string> = new Map(
  Object.keys(LIBRARIES).map((it) => [partOf(it), LIBRARY + it]),
)

const stub = (from: string, name: string, index: number): string =>
  `function stub${index}(...args) { const it = require(${JSON.stringify(from)}).${name}; return new.target ? new it(...args) : it(...args) }
  export { stub${index} as ${name} }`

/** With `isSplit`, the bundle asks for the part of the library's name. Otherwise it holds the library itself. */
export const defer = (isSplit: boolean): Plugin => ({
  name: "lazy-libraries",
  resolveId(id, importer) {
    if (id.startsWith(LIBRARY)) return id
    if (importer?.startsWith(STUB) && id.startsWith("./")) return { id, external: true }
    if (!Object.hasOwn(LIBRARIES, id)) return null
    return importer?.startsWith(LIBRARY) ? this.resolve(id, import.meta.filename) : STUB + id
  },
  load(id) {
    const library = id.slice(id.indexOf(":") + 1)
    const names = LIBRARIES[library] ?? []
    if (id.startsWith(LIBRARY)) return `export { ${names.join()} } from "${library}"`
    if (!id.startsWith(STUB)) return null
    return names
      .map((name, index) => stub(isSplit ? `./${partOf(library)}` : LIBRARY + library, name, index))
      .join("\n")
  },
})
