/**
 * One exchange between memory folders and the repository. The order makes it safe to kill at any point: save the
 * versions that will be replaced, store the plan, push, change the local files, and then store the new merge base.
 */
import * as Effect from "effect/Effect"
import * as Blob from "../../domain/memory/Blob.ts"
import * as HeldBack from "../../domain/memory/HeldBack.ts"
import * as LocalProject from "../../domain/memory/LocalProject.ts"
import * as MassDeletion from "../../domain/memory/MassDeletion.ts"
import type { MemoryLink } from "../../domain/memory/MemoryLink.ts"
import * as MergeBase from "../../domain/memory/MergeBase.ts"
import * as SyncPlan from "../../domain/memory/SyncPlan.ts"
import * as SyncReport from "../../domain/memory/SyncReport.ts"
import * as Tree from "../../domain/memory/Tree.ts"
import { ByteFiles } from "../../services/ByteFiles.ts"
import { State } from "../../services/State.ts"
import * as CurrentBase from "./CurrentBase.ts"
import * as MemoryFolder from "./MemoryFolder.ts"
import * as Mirror from "./Mirror.ts"
import * as SavedVersions from "./SavedVersions.ts"
import * as SyncState from "./SyncState.ts"

/** The user's decisions on deletions that were held back, by project key. */
export type Verdicts = ReadonlyMap<string, MassDeletion.Verdict>

interface Planned extends LocalProject.LocalProject, SyncPlan.SyncPlan {
  readonly folderId: string | null
}

const planAll = Effect.fnUntraced(function* (
  { objectFormat }: MemoryLink,
  projects: ReadonlyArray<LocalProject.LocalProject>,
  tree: Tree.Tree,
  { accounts }: MergeBase.Snapshot,
  verdicts: Verdicts,
) {
  const scanned = yield* Effect.forEach(
    projects,
    Effect.fnUntraced(function* (project) {
      const local = yield* MemoryFolder.scan(project.memoryFolder, objectFormat)
      const remote = tree.get(project.key) ?? Tree.NO_PROJECT
      const sides: SyncPlan.Sides = {
        base: MergeBase.base(accounts[project.slug], { ...local, key: project.key }),
        local: local.files,
        remote: remote.files,
        held: [...local.held, ...remote.held],
      }
      const guarded = MassDeletion.guard(sides, {
        verdict: verdicts.get(project.key) ?? "hold",
        heldBefore: accounts[project.slug]?.heldDeletions ?? [],
        emptyId: Blob.make(objectFormat, new Uint8Array()).id,
      })
      return { ...project, folderId: local.folderId, sides: guarded }
    }),
  )
  const blobs = yield* Mirror.readBlobs(scanned.flatMap(({ sides }) => SyncPlan.wanted(sides)))
  const store: SyncPlan.Store = {
    // Git leaves a short file behind when the disk fills up.
    find: (id) => {
      const blob = blobs.get(id ?? "")
      return blob !== undefined && Blob.make(objectFormat, blob.content).id === id ? blob : undefined
    },
    make: (content) => Blob.make(objectFormat, content),
  }
  return scanned.map(({ sides, ...project }): Planned => ({ ...project, ...SyncPlan.make(sides, store) }))
})

/** Removals come first, because a new folder or file may have the name of a removed one, perhaps in another case. */
const receive = Effect.fnUntraced(function* (planned: Planned) {
  const { slug, key, memoryFolder, steps } = planned
  const incoming = steps.filter(SyncPlan.isIncoming)
  const done = new Map<string, SyncReport.Change>()
  const held = [...planned.held]
  for (const step of [...incoming.filter(({ result }) => !result), ...incoming.filter(({ result }) => result)]) {
    const { path, local, result } = step
    yield* Effect.gen(function* () {
      if (local === undefined && result !== undefined && (yield* MemoryFolder.hasOtherCase(memoryFolder, path))) {
        const saved = yield* SavedVersions.save("backups", key, path, result)
        held.push({ path, reason: "case", detail: `its text is in ${saved}` })
      } else if (yield* MemoryFolder.apply(memoryFolder, step)) done.set(path, SyncReport.change(key, step))
    }).pipe(Effect.catch(({ reason }) => Effect.sync(() => held.push(HeldBack.byError(path, reason)))))
  }
  const folderId = planned.folderId ?? (done.size === 0 ? null : yield* (yield* ByteFiles).folderId(memoryFolder))
  return {
    base: [slug, MergeBase.settle({ ...MergeBase.intent(planned), folderId }, (path) => done.has(path))] as const,
    received: [...done.values()],
    held: held.map((one) => SyncReport.heldFile(key, memoryFolder, one)),
  }
})

/** No two of the projects may share a key. If the push fails, no memory file has changed. */
export const run = Effect.fnUntraced(function* (
  link: MemoryLink,
  head: string | null,
  projects: ReadonlyArray<LocalProject.LocalProject>,
  verdicts: Verdicts,
) {
  const state = yield* State
  const { mergeBase } = yield* SyncState.paths
  const { base: settled, isGuess } = yield* CurrentBase.at(head)
  const plans = yield* planAll(link, projects, yield* Mirror.tree(head), settled, verdicts)
  const steps = plans.flatMap(({ key, steps }) => steps.map((step) => ({ ...step, key })))
  const outgoing = steps.filter(SyncPlan.isOutgoing)

  const conflicts: Array<SyncReport.Conflict> = []
  for (const step of steps) {
    const { key: project, path, loser } = step
    for (const blob of SyncPlan.replaced(step)) yield* SavedVersions.save("backups", project, path, blob)
    if (loser !== undefined)
      conflicts.push({ project, path, otherVersion: yield* SavedVersions.save("conflicts", project, path, loser) })
  }
  // The local versions are stored too. If a file changes before its result is written, the next merge starts from one.
  const blobs = [...steps.map(({ local }) => local), ...outgoing.map(({ result }) => result)]
  yield* Mirror.writeBlobs(blobs.filter((blob) => blob !== undefined))
  const changes = outgoing.map(({ key, path, result }) => [Tree.pathOf(key, path), result?.id] as const)
  const commit = changes.length === 0 ? head : yield* Mirror.commit(head, changes)
  const snapshot = (accounts: ReadonlyArray<readonly [string, MergeBase.FolderBase]>): MergeBase.Snapshot => ({
    commit,
    accounts: { ...settled.accounts, ...Object.fromEntries(accounts) },
  })

  const pending = snapshot(plans.map((planned) => [planned.slug, MergeBase.intent(planned)]))
  yield* state.save(mergeBase, { settled, pending } satisfies MergeBase.MergeBase)
  if (commit !== null && commit !== head) yield* Mirror.push(link, commit)
  const results = yield* Effect.forEach(plans, receive)
  yield* state.save(mergeBase, { settled: snapshot(results.map(({ base }) => base)) } satisfies MergeBase.MergeBase)

  return { commit, isGuess, conflicts, results, sent: outgoing.map((step) => SyncReport.change(step.key, step)) }
})
