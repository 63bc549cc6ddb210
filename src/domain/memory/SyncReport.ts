/** The result of a sync, as it is stored and as the commands print it. */
import * as Schema from "effect/Schema"
import * as Path from "../base/Path.ts"
import * as Shield from "../shield/Shield.ts"
import { HeldBack } from "./HeldBack.ts"
import type { MemoryWarning } from "./MemoryWarning.ts"
import type { Step } from "./SyncPlan.ts"

/** `project` is a key, and `file` is the absolute path on this machine. */
export const HeldFile = Schema.Struct({ project: Schema.String, ...HeldBack.fields, file: Schema.String })
export type HeldFile = typeof HeldFile.Type

/** Masks the path, because the secret may be in the file's name. */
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

/** What a sync leaves for the user to deal with. */
export interface Unresolved extends Pick<SyncReport, "held" | "elsewhere"> {
  readonly conflicts: ReadonlyArray<Conflict>
  readonly warnings: ReadonlyArray<MemoryWarning>
}

/** What one sync did. */
export interface Outcome extends Unresolved {
  readonly sent: ReadonlyArray<Change>
  readonly received: ReadonlyArray<Change>
}

export interface ProjectStatus {
  readonly project: string
  readonly folder: string | null
  readonly memoryFolder: string
  readonly files: number
  /** Paths that were added, changed or deleted here since they were last synced. */
  readonly unsynced: ReadonlyArray<string>
}

export interface Status extends Unresolved {
  readonly claudeFolder: string
  /** Without credentials. Null before `memory init`. */
  readonly remote: string | null
  readonly branch: string | null
  readonly isRunning: boolean
  readonly triedAt: string | null
  readonly syncedAt: string | null
  readonly failure: string | null
  readonly projects: ReadonlyArray<ProjectStatus>
}
