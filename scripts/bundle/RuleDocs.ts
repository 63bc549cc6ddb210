import { pathToFileURL } from "node:url"
import type { Plugin } from "rolldown"
import { Visitor } from "rolldown/utils"
import { patternsOf, type Rule } from "../../src/domain/gate/Rule.ts"
import * as Edit from "./Edit.ts"

/**
 * Removes the rules' examples, which only the tests and the rules page need. A list of pattern entries becomes one
 * string, which costs nothing to load.
 */
export const strip: Plugin = {
  name: "strip-rule-docs",
  transform: {
    filter: { id: /domain[\\/]gate[\\/]rules[\\/]/ },
    async handler(code, id) {
      const { rules }: { readonly rules: ReadonlyArray<Rule> } = await import(pathToFileURL(id).href)
      const lists = rules.filter(({ commands }) => typeof commands !== "string").map(patternsOf)
      const edits: Array<Edit.Edit> = []
      new Visitor({
        Property: ({ key, value }) => {
          if (key.type !== "Identifier") return
          if (key.name === "docs") edits.push(Edit.replace(value, "undefined"))
          if (key.name === "commands" && value.type === "ArrayExpression")
            edits.push(Edit.replace(value, JSON.stringify(lists.shift())))
        },
      }).visit(this.parse(code, { lang: "ts" }))
      if (lists.length > 0) this.error("Write each rule's `commands` as an array literal inside that rule.")
      return Edit.apply(code, edits)
    },
  },
}
