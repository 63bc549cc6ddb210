/** The repository that one Claude config folder syncs with. */
import * as Schema from "effect/Schema"

export const Link = Schema.Struct({
  claudeFolder: Schema.String,
  /** As the user gave it, so it may hold a password. Show it only through `Address.conceal`. */
  url: Schema.String,
  branch: Schema.String,
  objectFormat: Schema.Literals(["sha1", "sha256"]),
})
export type Link = typeof Link.Type

/**
 * The remote's default branch. A bare repository's HEAD may name a branch that nobody ever pushed,
 * and then every machine must settle on the same one of those that exist.
 */
export const chooseBranch = (head: string, existing: ReadonlyArray<string>): string =>
  [head, "main", "master", ...existing].find((name) => existing.includes(name)) ?? head
