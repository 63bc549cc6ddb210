/** How the last sync went. */
import * as Schema from "effect/Schema"
import * as Path from "../base/Path.ts"
import * as Shield from "../shield/Shield.ts"
import { HeldBack } from "./HeldBack.ts"
import type { Step } from "./SyncPlan.ts"

/** `project` is a key, and `file` the local path. */
const File = { project: Schema.String, path: Schema.String, file: Schema.String }

export const HeldFile = Schema.Struct({ ...File, ...HeldBack.fields })
export type HeldFile = typeof HeldFile.Type

/** A secret may be in the name itself. */
export const heldFile = (project: string, memoryFolder: string, held: HeldBack): HeldFile => {
  const path = Shield.mask(held.path, "en")
  return { ...held, project, path, file: Path.join(memoryFolder, path) }
}

export const SyncReport = Schema.Struct({
  triedAt: Schema.Finite,
  /** The last sync that worked. */
  syncedAt: Schema.NullOr(Schema.Finite),
  failure: Schema.NullOr(Schema.String),
  held: Schema.Array(HeldFile),
  /** The keys of projects that are in the repository and not on this machine. */
  elsewhere: Schema.Array(Schema.String),
})
export type SyncReport = typeof SyncReport.Type

export interface Change {
  readonly project: string
  readonly path: string
  readonly isRemoval: boolean
}

export const change = (project: string, { path, result }: Step): Change => ({
  project,
  path,
  isRemoval: result === undefined,
})

export interface Conflict {
  readonly project: string
  readonly path: string
  /** The file that holds the version that lost. */
  readonly otherVersion: string
}

/** What one sync did. */
export interface Outcome {
  readonly sent: ReadonlyArray<Change>
  readonly received: ReadonlyArray<Change>
  readonly conflicts: ReadonlyArray<Conflict>
  readonly held: ReadonlyArray<HeldFile>
  readonly elsewhere: ReadonlyArray<string>
}

export interface ProjectStatus {
  readonly project: string
  readonly folder: string | null
  readonly memoryFolder: string
  readonly files: number
  /** Paths that were added, changed or deleted here since they were last synced. */
  readonly unsynced: ReadonlyArray<string>
}

export interface Status {
  readonly claudeFolder: string
  /** Without credentials. Null before `memory init`. */
  readonly remote: string | null
  readonly branch: string | null
  readonly isRunning: boolean
  readonly triedAt: string | null
  readonly syncedAt: string | null
  readonly failure: string | null
  readonly projects: ReadonlyArray<ProjectStatus>
  readonly elsewhere: ReadonlyArray<string>
  readonly held: ReadonlyArray<HeldFile>
  readonly conflicts: ReadonlyArray<Conflict>
}
