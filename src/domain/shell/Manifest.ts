/** The package.json that a package manager would use. */
import * as Result from "effect/Result"
import * as Json from "../base/Json.ts"
import * as Path from "../base/Path.ts"
import type { MachineFacts } from "./MachineFacts.ts"

export interface Manifest {
  readonly folder: string
  /** The text at a path of keys, such as `scripts`, `build`. */
  readonly text: (...keys: ReadonlyArray<string>) => string | undefined
}

const at = (facts: MachineFacts, folder: string): Manifest | undefined => {
  const source = facts.file(Path.join(folder, "package.json"))
  if (source === undefined) return undefined
  const json = Result.getOrUndefined(Json.parse(source))
  const text = (...keys: ReadonlyArray<string>): string | undefined => {
    const value = Json.at(json, keys)
    return typeof value === "string" ? value : undefined
  }
  return { folder, text }
}

export const nearest = (facts: MachineFacts, start: string): Manifest | undefined => {
  const folder = Path.ancestors(start).find((one) => facts.kind(Path.join(one, "package.json")) !== "missing")
  return folder === undefined ? undefined : at(facts, folder)
}
