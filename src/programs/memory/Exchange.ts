/**
 * One exchange between memory folders and the repository. Its order makes a kill harmless at any point:
 * keep what loses a conflict, note the intent, push, change the local files, and only then settle the ledger.
 */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as GitObjects from "../../domain/memory/GitObjects.ts"
import * as HeldBack from "../../domain/memory/HeldBack.ts"
import type { MemoryLink } from "../../domain/memory/MemoryLink.ts"
import * as MergeBase from "../../domain/memory/MergeBase.ts"
import * as ProjectKey from "../../domain/memory/ProjectKey.ts"
import * as SyncPlan from "../../domain/memory/SyncPlan.ts"
import * as SyncReport from "../../domain/memory/SyncReport.ts"
import * as Tree from "../../domain/memory/Tree.ts"
import { ByteFiles } from "../../services/ByteFiles.ts"
import { State } from "../../services/State.ts"
import * as Conflicts from "./Conflicts.ts"
import * as MemoryFolder from "./MemoryFolder.ts"
import * as Mirror from "./Mirror.ts"
import * as SyncState from "./SyncState.ts"

interface Planned extends ProjectKey.Project, SyncPlan.SyncPlan {
  readonly memory: string
  readonly folderId: string | null
}

/** The page of the ledger that is true for a repository at `head`. */
const currentPage = Effect.fnUntraced(function* (head: string | null) {
  const { settled, pending } = yield* SyncState.ledger
  if (pending !== undefined && (yield* Mirror.descendsFrom(head, pending.commit))) return pending
  return (yield* Mirror.descendsFrom(head, settled.commit)) ? settled : MergeBase.withoutFiles(settled)
})

const planAll = Effect.fnUntraced(function* (
  { claudeFolder, objectFormat }: MemoryLink,
  projects: ReadonlyArray<ProjectKey.Project>,
  tree: Tree.Tree,
  { accounts }: MergeBase.Page,
) {
  const scanned = yield* Effect.forEach(
    projects,
    Effect.fnUntraced(function* (project) {
      const memory = ProjectKey.memoryFolder(claudeFolder, project.slug)
      const local = yield* MemoryFolder.scan(memory, objectFormat)
      const remote = tree.get(project.key) ?? Tree.NO_PROJECT
      const sides: SyncPlan.Sides = {
        base: MergeBase.base(accounts[project.slug], { ...local, key: project.key }),
        local: local.files,
        remote: remote.files,
        held: [...local.held, ...remote.held],
      }
      return { ...project, memory, folderId: local.folderId, sides }
    }),
  )
  const blobs = yield* Mirror.readBlobs(scanned.flatMap(({ sides }) => SyncPlan.wanted(sides)))
  const store: SyncPlan.Store = {
    // Git leaves a short file behind when the disk fills up.
    find: (id) => {
      const blob = blobs.get(id ?? "")
      return blob !== undefined && GitObjects.blob(objectFormat, blob.content).id === id ? blob : undefined
    },
    make: (content) => GitObjects.blob(objectFormat, content),
  }
  return scanned.map(({ sides, ...project }): Planned => ({ ...project, ...SyncPlan.make(sides, store) }))
})

/** Removals come first: a folder may take the name of a file, or a name differ only in letter case. */
const receive = Effect.fnUntraced(function* (planned: Planned) {
  const incoming = planned.steps.filter(SyncPlan.isIncoming)
  const done = new Map<string, SyncReport.Change>()
  const held = [...planned.held]
  for (const step of [...incoming.filter(({ result }) => !result), ...incoming.filter(({ result }) => result)]) {
    const applied = yield* Effect.result(MemoryFolder.apply(planned.memory, step))
    if (Result.isFailure(applied)) held.push(HeldBack.byError(step.path, applied.failure.reason))
    else if (applied.success) done.set(step.path, SyncReport.change(planned.key, step))
  }
  const folderId = planned.folderId ?? (done.size === 0 ? null : yield* (yield* ByteFiles).folderId(planned.memory))
  return {
    slug: planned.slug,
    account: MergeBase.settle({ ...MergeBase.intent(planned), folderId }, (path) => done.has(path)),
    received: [...done.values()],
    held: held.map((one) => SyncReport.heldFile(planned.key, planned.memory, one)),
  }
})

/** No two of the projects may share a key. If the push fails, no memory file has changed. */
export const run = Effect.fnUntraced(function* (
  link: MemoryLink,
  head: string | null,
  projects: ReadonlyArray<ProjectKey.Project>,
) {
  const state = yield* State
  const { ledger } = yield* SyncState.place
  const settled = yield* currentPage(head)
  const plans = yield* planAll(link, projects, yield* Mirror.tree(head), settled)
  const steps = plans.flatMap(({ key, steps }) => steps.map((step) => ({ ...step, key })))
  const outgoing = steps.filter(SyncPlan.isOutgoing)

  const conflicts = yield* Effect.all(
    steps.flatMap(({ key, path, loser }) => (loser === undefined ? [] : [Conflicts.keep(key, path, loser)])),
  )
  // A local version is the next merge's base if its file changes before the result is written.
  const blobs = [...steps.map(({ local }) => local), ...outgoing.map(({ result }) => result)]
  yield* Mirror.writeBlobs(blobs.filter((blob) => blob !== undefined))
  const changes = outgoing.map(({ key, path, result }) => [Tree.pathOf(key, path), result?.id] as const)
  const commit = changes.length === 0 ? head : yield* Mirror.commit(head, changes)
  const page = (accounts: ReadonlyArray<readonly [string, MergeBase.Account]>): MergeBase.Page => ({
    commit,
    accounts: { ...settled.accounts, ...Object.fromEntries(accounts) },
  })

  const pending = page(plans.map((planned) => [planned.slug, MergeBase.intent(planned)]))
  yield* state.save(ledger, { settled, pending } satisfies MergeBase.MergeBase)
  if (commit !== null && commit !== head) yield* Mirror.push(link, commit)
  const results = yield* Effect.forEach(plans, receive)
  yield* state.save(ledger, {
    settled: page(results.map(({ slug, account }) => [slug, account])),
  } satisfies MergeBase.MergeBase)

  return { commit, conflicts, results, sent: outgoing.map((step) => SyncReport.change(step.key, step)) }
})
