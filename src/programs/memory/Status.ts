/** `memory status`. It reads this machine only, and changes nothing. */
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Address from "../../domain/memory/Address.ts"
import * as Ledger from "../../domain/memory/Ledger.ts"
import type { Link } from "../../domain/memory/Link.ts"
import * as Project from "../../domain/memory/Project.ts"
import type { ProjectStatus, Status } from "../../domain/memory/Report.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import * as Time from "../../domain/text/Time.ts"
import { Environment } from "../../services/Environment.ts"
import * as Conflicts from "./Conflicts.ts"
import * as Folder from "./Folder.ts"
import * as Lock from "./Lock.ts"
import * as Projects from "./Projects.ts"
import * as Stores from "./Stores.ts"

const projectsOf = Effect.fnUntraced(function* ({ claudeFolder, objectFormat }: Link) {
  const { accounts } = (yield* Stores.ledger).settled
  const found: Array<ProjectStatus> = []
  for (const { slug, key, folder } of yield* Projects.find({ keys: [], accounts, hints: [] })) {
    const memoryFolder = Project.memoryFolder(claudeFolder, slug)
    const local = yield* Folder.scan(memoryFolder, objectFormat)
    const base = Ledger.base(accounts[slug], { ...local, key })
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
  const link = yield* Stores.link
  const report = yield* Stores.report
  return {
    claudeFolder: (yield* Environment).folders.claude,
    remote: link === undefined ? null : Address.conceal(link.url),
    branch: link?.branch ?? null,
    isRunning: yield* Lock.isHeld,
    triedAt: iso(report?.triedAt),
    syncedAt: iso(report?.syncedAt),
    failure: report?.failure ?? null,
    elsewhere: report?.elsewhere ?? [],
    held: report?.held ?? [],
    conflicts: yield* Conflicts.list,
    projects: link === undefined ? [] : yield* projectsOf(link),
  } satisfies Status
})
