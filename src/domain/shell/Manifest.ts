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

export const nearest = (facts: MachineFacts, start: string): Manifest | undefined => {
  const folder = Path.ancestors(start).find((one) => facts.kind(Path.join(one, "package.json"))._tag !== "Absent")
  const source = folder && facts.file(Path.join(folder, "package.json")).value
  if (folder === undefined || source === undefined) return undefined
  const json = Result.getOrUndefined(Json.parse(source))
  return { folder, text: (...keys) => [Json.at(json, keys)].find((value) => typeof value === "string") }
}
