import type { Plugin } from "rolldown"
import { Visitor } from "rolldown/utils"
import * as Edit from "./Edit.ts"

/** A rule's examples stand beside it for the tests and the rules page. No session needs them. */
export const strip: Plugin = {
  name: "strip-rule-docs",
  transform: {
    filter: { id: /domain[\\/]gate[\\/]rules[\\/]/ },
    handler(code) {
      const edits: Array<Edit.Edit> = []
      new Visitor({
        Property: ({ key, value }) => {
          if (key.type === "Identifier" && key.name === "docs") edits.push(Edit.replace(value, "undefined"))
        },
      }).visit(this.parse(code, { lang: "ts" }))
      return Edit.apply(code, edits)
    },
  },
}
