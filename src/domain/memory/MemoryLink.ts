/** The repository that one Claude config folder syncs with. */
import * as Schema from "effect/Schema"
import * as Text from "../base/Text.ts"

export const MemoryLink = Schema.Struct({
  claudeFolder: Schema.String,
  /** As the user gave it, so it may hold a password. Show it only through `Address.conceal`. */
  url: Schema.String,
  branch: Schema.String,
  objectFormat: Schema.Literals(["sha1", "sha256"]),
})
export type MemoryLink = typeof MemoryLink.Type

/**
 * The remote's default branch. A bare repository's HEAD may name a branch that nobody ever pushed,
 * and then every machine must settle on the same one of those that exist.
 */
export const chooseBranch = (head: string, existing: ReadonlyArray<string>): string =>
  [head, "main", "master", ...existing].find((name) => existing.includes(name)) ?? head

// Where memory sync keeps things, below the state folder. Each Claude config folder has a place of its own.

export const ROOT = "memory"

export interface Paths {
  /** Also the key of its notices. */
  readonly root: string
  readonly link: string
  readonly ledger: string
  readonly report: string
  /** When a session last started a sync. */
  readonly started: string
  readonly running: string
  readonly mirror: string
  readonly scratch: string
  readonly conflicts: string
}

export const pathsAt = (root: string): Paths => ({
  root,
  link: `${root}/link.json`,
  ledger: `${root}/ledger.json`,
  report: `${root}/report.json`,
  started: `${root}/started.json`,
  running: `${root}/running.json`,
  mirror: `${root}/mirror.git`,
  scratch: `${root}/scratch`,
  conflicts: `${root}/conflicts`,
})

export const pathsOf = (claudeFolder: string): Paths => pathsAt(`${ROOT}/${Text.sha256(claudeFolder).slice(0, 16)}`)
