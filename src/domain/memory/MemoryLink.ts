/** The repository that one Claude config folder syncs with. */
import * as Schema from "effect/Schema"

export const MemoryLink = Schema.Struct({
  claudeFolder: Schema.String,
  /** As the user gave it, so it may hold a password. Show it only through `RemoteAddress.conceal`. */
  url: Schema.String,
  branch: Schema.String,
  objectFormat: Schema.Literals(["sha1", "sha256"]),
})
export type MemoryLink = typeof MemoryLink.Type

/**
 * The remote's default branch. A bare repository's HEAD may name a branch that was never pushed.
 * In that case every machine must choose the same existing branch.
 */
export const chooseBranch = (head: string, existing: ReadonlyArray<string>): string =>
  [head, "main", "master", ...existing].find((name) => existing.includes(name)) ?? head
