/**
 * One exchange between memory folders and the repository. Its order makes a kill harmless at any point:
 * keep what loses a conflict, note the intent, push, change the local files, and only then settle the ledger.
 */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Blob from "../../domain/memory/Blob.ts"
import * as Held from "../../domain/memory/Held.ts"
import * as Ledger from "../../domain/memory/Ledger.ts"
import type { Link } from "../../domain/memory/Link.ts"
import * as Plan from "../../domain/memory/Plan.ts"
import * as Project from "../../domain/memory/Project.ts"
import * as Report from "../../domain/memory/Report.ts"
import * as Tree from "../../domain/memory/Tree.ts"
import { ByteFiles } from "../../services/ByteFiles.ts"
import { State } from "../../services/State.ts"
import * as Conflicts from "./Conflicts.ts"
import * as Folder from "./Folder.ts"
import * as Mirror from "./Mirror.ts"
import * as Stores from "./Stores.ts"

interface Planned extends Project.Project, Plan.Plan {
  readonly memory: string
  readonly folderId: string | null
}

/** The page of the ledger that is true for a repository at `head`. */
const currentPage = Effect.fnUntraced(function* (head: string | null) {
  const { settled, pending } = yield* Stores.ledger
  if (pending !== undefined && (yield* Mirror.descendsFrom(head, pending.commit))) return pending
  return (yield* Mirror.descendsFrom(head, settled.commit)) ? settled : Ledger.withoutFiles(settled)
})

const planAll = Effect.fnUntraced(function* (
  { claudeFolder, objectFormat }: Link,
  projects: ReadonlyArray<Project.Project>,
  tree: Tree.Tree,
  { accounts }: Ledger.Page,
) {
  const scanned = yield* Effect.forEach(
    projects,
    Effect.fnUntraced(function* (project) {
      const memory = Project.memoryFolder(claudeFolder, project.slug)
      const local = yield* Folder.scan(memory, objectFormat)
      const remote = tree.get(project.key) ?? Tree.NO_PROJECT
      const sides: Plan.Sides = {
        base: Ledger.base(accounts[project.slug], { ...local, key: project.key }),
        local: local.files,
        remote: remote.files,
        held: [...local.held, ...remote.held],
      }
      return { ...project, memory, folderId: local.folderId, sides }
    }),
  )
  const blobs = yield* Mirror.readBlobs(scanned.flatMap(({ sides }) => Plan.wanted(sides)))
  const store: Plan.Store = {
    // Git leaves a short file behind when the disk fills up.
    find: (id) => {
      const blob = blobs.get(id ?? "")
      return blob !== undefined && Blob.make(objectFormat, blob.content).id === id ? blob : undefined
    },
    make: (content) => Blob.make(objectFormat, content),
  }
  return scanned.map(({ sides, ...project }): Planned => ({ ...project, ...Plan.make(sides, store) }))
})

/** Removals come first: a folder may take the name of a file, or a name differ only in letter case. */
const receive = Effect.fnUntraced(function* (planned: Planned) {
  const incoming = planned.steps.filter(Plan.isIncoming)
  const done = new Map<string, Report.Change>()
  const held = [...planned.held]
  for (const step of [...incoming.filter(({ result }) => !result), ...incoming.filter(({ result }) => result)]) {
    const applied = yield* Effect.result(Folder.apply(planned.memory, step))
    if (Result.isFailure(applied)) held.push(Held.byError(step.path, applied.failure.reason))
    else if (applied.success) done.set(step.path, Report.change(planned.key, step))
  }
  const folderId = planned.folderId ?? (done.size === 0 ? null : yield* (yield* ByteFiles).folderId(planned.memory))
  return {
    slug: planned.slug,
    account: Ledger.settle({ ...Ledger.intent(planned), folderId }, (path) => done.has(path)),
    received: [...done.values()],
    held: held.map((one) => Report.heldFile(planned.key, planned.memory, one)),
  }
})

/** No two of the projects may share a key. If the push fails, no memory file has changed. */
export const run = Effect.fnUntraced(function* (
  link: Link,
  head: string | null,
  projects: ReadonlyArray<Project.Project>,
) {
  const state = yield* State
  const { ledger } = yield* Stores.place
  const settled = yield* currentPage(head)
  const plans = yield* planAll(link, projects, yield* Mirror.tree(head), settled)
  const steps = plans.flatMap(({ key, steps }) => steps.map((step) => ({ ...step, key })))
  const outgoing = steps.filter(Plan.isOutgoing)

  const conflicts = yield* Effect.all(
    steps.flatMap(({ key, path, loser }) => (loser === undefined ? [] : [Conflicts.keep(key, path, loser)])),
  )
  // A local version is the next merge's base if its file changes before the result is written.
  const blobs = [...steps.map(({ local }) => local), ...outgoing.map(({ result }) => result)]
  yield* Mirror.writeBlobs(blobs.filter((blob) => blob !== undefined))
  const changes = outgoing.map(({ key, path, result }) => [Tree.pathOf(key, path), result?.id] as const)
  const commit = changes.length === 0 ? head : yield* Mirror.commit(head, changes)
  const page = (accounts: ReadonlyArray<readonly [string, Ledger.Account]>): Ledger.Page => ({
    commit,
    accounts: { ...settled.accounts, ...Object.fromEntries(accounts) },
  })

  const pending = page(plans.map((planned) => [planned.slug, Ledger.intent(planned)]))
  yield* state.save(ledger, { settled, pending } satisfies Ledger.Ledger)
  if (commit !== null && commit !== head) yield* Mirror.push(link, commit)
  const results = yield* Effect.forEach(plans, receive)
  yield* state.save(ledger, {
    settled: page(results.map(({ slug, account }) => [slug, account])),
  } satisfies Ledger.Ledger)

  return { commit, conflicts, results, sent: outgoing.map((step) => Report.change(step.key, step)) }
})
