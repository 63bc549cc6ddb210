/** `memory status`. It reads this machine only, and changes nothing. */
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Time from "../../domain/base/Time.ts"
import type { LocalProject } from "../../domain/memory/LocalProject.ts"
import type { MemoryLink } from "../../domain/memory/MemoryLink.ts"
import * as MergeBase from "../../domain/memory/MergeBase.ts"
import * as RemoteAddress from "../../domain/memory/RemoteAddress.ts"
import type { ProjectStatus, Status } from "../../domain/memory/SyncReport.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import { Environment } from "../../services/Environment.ts"
import * as MemoryFolder from "./MemoryFolder.ts"
import * as Projects from "./Projects.ts"
import * as SavedVersions from "./SavedVersions.ts"
import * as SyncLock from "./SyncLock.ts"
import * as SyncState from "./SyncState.ts"

const projectsOf = Effect.fnUntraced(function* (
  { objectFormat }: MemoryLink,
  projects: ReadonlyArray<LocalProject>,
  accounts: MergeBase.Snapshot["accounts"],
) {
  const found: Array<ProjectStatus> = []
  for (const { slug, key, folder, memoryFolder } of projects) {
    const local = yield* MemoryFolder.scan(memoryFolder, objectFormat)
    const base = MergeBase.base(accounts[slug], { ...local, key })
    const unsynced = Arr.union(local.files.keys(), base.keys())
      .filter((path) => local.files.get(path)?.id !== base.get(path))
      .map((path) => Shield.mask(path, "en"))
    if (local.files.size + unsynced.length > 0)
      found.push({ project: key, folder, memoryFolder, files: local.files.size, unsynced })
  }
  return found
})

const iso = (ms: number | null = null): string | null => (ms === null ? null : Time.toIso(ms))

export const full = Effect.gen(function* () {
  const link = yield* SyncState.link
  const report = yield* SyncState.report
  const { accounts } = (yield* SyncState.mergeBase).settled
  const { projects, warnings } = yield* Projects.find({ keys: [], accounts, hints: [] })
  return {
    claudeFolder: (yield* Environment).folders.claude,
    remote: link === undefined ? null : RemoteAddress.conceal(link.url),
    branch: link?.branch ?? null,
    isRunning: yield* SyncLock.isHeld,
    triedAt: iso(report?.triedAt),
    syncedAt: iso(report?.syncedAt),
    failure: report?.failure ?? null,
    elsewhere: report?.elsewhere ?? [],
    held: report?.held ?? [],
    conflicts: yield* SavedVersions.conflicts,
    projects: link === undefined ? [] : yield* projectsOf(link, projects, accounts),
    warnings: [...(link === undefined ? [] : warnings), ...(yield* Projects.longIndexes(projects))],
  } satisfies Status
})
