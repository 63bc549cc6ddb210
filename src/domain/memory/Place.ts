/** Where memory sync keeps things, below the state folder. Each Claude config folder has a place of its own. */
import * as Digest from "../text/Digest.ts"

export const ROOT = "memory"

export interface Place {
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

export const at = (root: string): Place => ({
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

export const of = (claudeFolder: string): Place => at(`${ROOT}/${Digest.sha256(claudeFolder).slice(0, 16)}`)
