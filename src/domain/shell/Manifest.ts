/** The package.json that a package manager would use. */
import * as Result from "effect/Result"
import * as Path from "../host/Path.ts"
import * as Json from "../store/Json.ts"
import * as Text from "../text/Text.ts"
import type { Facts } from "./Facts.ts"

export interface Manifest {
  readonly folder: string
  /** The text at a path of keys, such as `scripts`, `build`. */
  readonly text: (...keys: ReadonlyArray<string>) => string | undefined
}

const at = (facts: Facts, folder: string): Manifest | undefined => {
  const source = facts.file(Path.join(folder, "package.json"))
  if (source === undefined) return undefined
  const json = Result.getOrUndefined(Json.parse(Text.withoutBom(source)))
  const text = (...keys: ReadonlyArray<string>): string | undefined => {
    const value = Json.at(json, keys)
    return typeof value === "string" ? value : undefined
  }
  return { folder, text }
}

export const nearest = (facts: Facts, start: string): Manifest | undefined => {
  const folder = Path.ancestors(start).find((one) => facts.kind(Path.join(one, "package.json")) !== "missing")
  return folder === undefined ? undefined : at(facts, folder)
}
