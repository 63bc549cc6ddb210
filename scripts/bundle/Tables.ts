import type { Plugin } from "rolldown"

const TABLE = /^const (\w+) = (\/.*\\p\{.*|.*_primeRoots\([^;]*);$/gm

/**
 * Some libraries build Unicode classes or hash tables as they load, which takes milliseconds that most runs have no use
 * for. Each such constant becomes a function that builds it once.
 */
export const defer: Plugin = {
  name: "defer-tables",
  transform: {
    filter: { id: /(jsonParser|fast-string-truncated-width.dist.index|hashes.sha2)\.js$/ },
    handler(code, id) {
      const tables = Array.from(code.matchAll(TABLE))
      if (tables.length === 0) this.error(`${id} no longer has a table that this plugin knows`)
      return tables.reduce(
        (rest, [declaration, name, value]) =>
          rest
            .split(declaration)
            .map((part) => part.replace(new RegExp(`\\b${name}\\b`, "g"), `${name}()`))
            .join(`let ${name}_; const ${name} = () => (${name}_ ??= ${value});`),
        code,
      )
    },
  },
}
