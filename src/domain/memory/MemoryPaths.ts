/** Where memory sync keeps its files, relative to the state folder. Each Claude config folder has its own root. */
import * as Text from "../base/Text.ts"

export const ROOT = "memory"

export const at = (root: string) => ({
  root,
  link: `${root}/link.json`,
  mergeBase: `${root}/ledger.json`,
  report: `${root}/report.json`,
  /** When a session last started a sync. */
  started: `${root}/started.json`,
  running: `${root}/running.json`,
  mirror: `${root}/mirror.git`,
  scratch: `${root}/scratch`,
  gitConfig: `${root}/scratch/gitconfig`,
  conflicts: `${root}/conflicts`,
  backups: `${root}/backups`,
})

export type MemoryPaths = ReturnType<typeof at>

export const of = (claudeFolder: string): MemoryPaths => at(`${ROOT}/${Text.sha256(claudeFolder).slice(0, 16)}`)
