/** Reads a justfile and its imports into recipes and variables. */
import * as Path from "../../base/Path.ts"
import type { ScriptLine } from "../ScriptLine.ts"
import * as Source from "./Source.ts"

export interface Parameter {
  readonly name: string
  /** The expression of its default value. */
  readonly fallback: string | undefined
  readonly takesRest: boolean
  readonly isExported: boolean
}

export interface Recipe {
  readonly parameters: ReadonlyArray<Parameter>
  /** Each is a recipe's name, followed by the expressions of its arguments. */
  readonly dependencies: ReadonlyArray<ReadonlyArray<string>>
  readonly attributes: string
  readonly body: Array<{ readonly text: string; readonly origin: ScriptLine }>
}

export interface Justfile {
  readonly folder: string
  /** A name has several recipes if they are meant for different systems. The first name is the default. */
  readonly recipes: Map<string, ReadonlyArray<Recipe>>
  readonly aliases: Map<string, string>
  /** Variables and settings hold the text of their expressions. */
  readonly variables: Map<string, string>
  readonly settings: Map<string, string>
  readonly exported: Set<string>
  /** The files in which each module may be. */
  readonly modules: Map<string, ReadonlyArray<string>>
}

const QUOTED = /"(?:[^"\\]|\\.)*"|'[^']*'|`[^`]*`/
const BRACKETED = /\((?:[^()]|\([^()]*\))*\)/

/** Splits into strings, bracketed groups, names and signs. A comment ends the list. */
export const tokens = (text: string): ReadonlyArray<string> => {
  const all: ReadonlyArray<string> =
    text.match(new RegExp(`${QUOTED.source}|${BRACKETED.source}|[\\w-]+(?:::[\\w-]+)*|[:=!]=|\\S`, "g")) ?? []
  return all.includes("#") ? all.slice(0, all.indexOf("#")) : all
}

const parametersOf = (list: ReadonlyArray<string>): ReadonlyArray<Parameter> =>
  list.flatMap((name, index) => {
    if (!/^\w/.test(name) || list[index - 1] === "=") return []
    const isExported = list[index - 1] === "$"
    const takesRest = /^[*+]$/.test(list[index - (isExported ? 2 : 1)] ?? "")
    return [{ name, isExported, takesRest, fallback: list[index + 1] === "=" ? list[index + 2] : undefined }]
  })

export const read = (root: Source.Source, context: Source.Context): Justfile => {
  const file: Justfile = {
    folder: Path.parent(root.path),
    recipes: new Map(),
    aliases: new Map(),
    variables: new Map(),
    settings: new Map(),
    exported: new Set(),
    modules: new Map(),
  }
  // Imports are read last, because the default recipe is the first one of the main file.
  const paths = new Set([root.path])

  const declare = (list: ReadonlyArray<string>, attributes: string, folder: string): Recipe | undefined => {
    const [first = "", second = "", ...rest] = list[0] === "@" ? list.slice(1) : list
    const assigns = list.indexOf(":=")
    const value = list.slice(assigns + 1).join(" ")
    const colon = list.indexOf(":")
    const path = list.find((token) => /^["']/.test(token))?.slice(1, -1)
    if (colon >= 0 && assigns < 0) {
      const dependencies = list
        .slice(colon + 1)
        .filter((token) => token !== "&")
        .map((token) => tokens(token.replace(/^\(|\)$/g, "")))
      const recipe = {
        parameters: parametersOf(list.slice(list.indexOf(first) + 1, colon)),
        dependencies,
        attributes,
        body: [],
      }
      file.recipes.set(first, [...(file.recipes.get(first) ?? []), recipe])
      return recipe
    }
    if (second === ":=") file.variables.set(first, value)
    else if (first === "set") file.settings.set(second, assigns < 0 ? "true" : value)
    else if (first === "alias") file.aliases.set(second, value)
    else if (first === "export") {
      file.variables.set(second, value)
      file.exported.add(second)
    } else if (first === "import" && path !== undefined) paths.add(Path.resolve(folder, path))
    else if (first === "mod") {
      const name = second === "?" ? (rest[0] ?? "") : second
      const inside = ["mod.just", "justfile", "Justfile"].map((entry) => `${path ?? name}/${entry}`)
      file.modules.set(
        name,
        [path ?? `${name}.just`, ...inside].map((entry) => Path.resolve(folder, entry)),
      )
    }
    return undefined
  }

  const readFile = (source: Source.Source | undefined): void => {
    if (source === undefined) return
    let recipe: Recipe | undefined
    let attributes = ""
    let line = 1
    for (const text of source.text.split(/(?<!\\)\n/)) {
      if (/^\s|^$/.test(text)) recipe?.body.push({ text, origin: { path: source.path, line } })
      else if (text.startsWith("[")) attributes += text
      else if (!text.startsWith("#")) {
        recipe = declare(tokens(text.replaceAll("\\\n", " ")), attributes, Path.parent(source.path))
        attributes = ""
      }
      line += text.split("\n").length
    }
  }

  for (const path of paths) readFile(context.open(path))
  return file
}
