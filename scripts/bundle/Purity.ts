import type { Plugin } from "rolldown"
import type { ESTree } from "rolldown/utils"
import * as Edit from "./Edit.ts"

const PURE = "/*#__PURE__*/(() => ("
const END = "))()"

const mark = (statement: ESTree.Directive | ESTree.Statement): ReadonlyArray<Edit.Edit> => {
  const declaration = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement
  if (declaration?.type === "ClassDeclaration")
    return Edit.surround(declaration, `const ${declaration.id?.name} = ${PURE}`, `${END};`)
  if (declaration?.type !== "VariableDeclaration") return []
  return declaration.declarations.flatMap(({ init }) =>
    init === null || /Function|^Literal$/.test(init.type) ? [] : Edit.surround(init, PURE, END),
  )
}

/**
 * Schemas, effects, layers and error classes are descriptions: making one does nothing. The bundler cannot know that,
 * and would keep each that a module declares, with all that it refers to. This lets it drop the unused ones.
 */
export const declare: Plugin = {
  name: "declare-purity",
  transform: {
    filter: { id: /[\\/](effect[\\/]dist|src[\\/](domain|programs|services))[\\/].*\.[jt]s$/ },
    handler(code, id) {
      return Edit.apply(code, this.parse(code, { lang: id.endsWith(".ts") ? "ts" : "js" }).body.flatMap(mark))
    },
  },
}
