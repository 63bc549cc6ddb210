/** `memory sync` and `memory init`. */
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Random from "effect/Random"
import * as Result from "effect/Result"
import * as MemoryLink from "../../domain/memory/MemoryLink.ts"
import * as MemoryView from "../../domain/memory/MemoryView.ts"
import * as ProjectKey from "../../domain/memory/ProjectKey.ts"
import * as RemoteAddress from "../../domain/memory/RemoteAddress.ts"
import type { Outcome } from "../../domain/memory/SyncReport.ts"
import type { ByteFiles } from "../../services/ByteFiles.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { type FileError, Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"
import * as Exchange from "./Exchange.ts"
import * as Mirror from "./Mirror.ts"
import * as Projects from "./Projects.ts"
import * as ProjectSearch from "./ProjectSearch.ts"
import * as SyncLock from "./SyncLock.ts"
import * as SyncNotices from "./SyncNotices.ts"
import * as SyncState from "./SyncState.ts"

type Syncing = Effect.fn.Return<Outcome, SyncState.SyncError | FileError, Core | ByteFiles>

const PUSH_ATTEMPTS = 8
const BACK_OFF_MS = 150

/** A failure while the branch has moved on is a lost race: plan again from the new head. */
const exchange = Effect.fnUntraced(function* (
  link: MemoryLink.MemoryLink,
  from: string | null,
  projects: ReadonlyArray<ProjectKey.Project>,
) {
  for (let attempt = 1, head = from; ; attempt++) {
    const result = yield* Effect.result(Exchange.run(link, head, projects))
    if (Result.isSuccess(result)) return result.success
    yield* Effect.sleep(attempt * BACK_OFF_MS * (yield* Random.next))
    const newest = yield* Mirror.fetch(link).pipe(Log.orElseQuietly("The newest memory could not be fetched.", head))
    if (newest === head || attempt === PUSH_ATTEMPTS) return yield* result.failure
    head = newest
  }
})

const syncAll = Effect.fnUntraced(function* (link: MemoryLink.MemoryLink, isFirst: boolean): Syncing {
  yield* Mirror.prepare(link)
  let head = yield* Mirror.fetch(link)
  const keys = [...(yield* Mirror.tree(head)).keys()]
  const { settled, pending } = yield* SyncState.ledger
  const hints = isFirst && keys.length > 0 ? yield* ProjectSearch.checkouts(yield* ProjectSearch.realHome) : []
  const projects = yield* Projects.find({ keys, accounts: (pending ?? settled).accounts, hints })

  const turns = yield* Effect.forEach(ProjectKey.turns(projects), (turn) =>
    Effect.tap(exchange(link, head, turn), ({ commit }) => Effect.sync(() => void (head = commit))),
  )
  const results = turns.flatMap((turn) => turn.results)
  return {
    sent: turns.flatMap(({ sent }) => sent),
    received: results.flatMap(({ received }) => received),
    conflicts: turns.flatMap(({ conflicts }) => conflicts),
    held: Arr.dedupe(results.flatMap(({ held }) => held)),
    elsewhere: keys.filter((key) => !projects.some((project) => project.key === key)),
  }
})

/** A damaged mirror would fail every sync from then on. */
const mending = Effect.fnUntraced(function* (link: MemoryLink.MemoryLink, isFirst: boolean): Syncing {
  const result = yield* Effect.result(syncAll(link, isFirst))
  if (Result.isSuccess(result)) return result.success
  if (!(yield* Mirror.isDamaged.pipe(Log.orElse("The memory mirror could not be checked.", false))))
    return yield* result.failure
  yield* Mirror.clone(link.url)
  return yield* syncAll(link, isFirst)
})

const announced = (link: MemoryLink.MemoryLink, isFirst: boolean) =>
  mending(link, isFirst).pipe(Effect.tapError(SyncNotices.failure), Effect.tap(SyncNotices.success))

export const sync = Effect.gen(function* (): Syncing {
  const { claude, home } = (yield* Environment).folders
  const linked = Effect.filterOrFail(
    SyncState.link,
    (link) => link !== undefined,
    () => new SyncState.SyncError({ message: MemoryView.notLinked(claude, home) }),
  )
  yield* linked
  // Read again: an `init` that held the lock meanwhile may have changed it.
  return yield* SyncLock.holding(Effect.flatMap(linked, (link) => announced(link, false)))
})

/** Two config folders that shared a repository would share their memories. */
const refuseIfTaken = Effect.fnUntraced(function* (url: string) {
  const state = yield* State
  const files = yield* Files
  const own = yield* files.realPath((yield* Environment).folders.claude)
  for (const { name } of yield* state.list(MemoryLink.ROOT)) {
    const { root, link } = MemoryLink.pathsAt(`${MemoryLink.ROOT}/${name}`)
    const other = yield* state.load(link, MemoryLink.MemoryLink)
    if (other === undefined || RemoteAddress.canonical(other.url) !== RemoteAddress.canonical(url)) continue
    const folder = yield* files.realPath(other.claudeFolder)
    if (folder !== undefined && folder !== own)
      return yield* new SyncState.SyncError({
        message: `${other.claudeFolder} already syncs with this repository, and the two memories would mix. Give each config folder a repository of its own, or unlink the other by deleting ${state.absolute(root)}.`,
      })
  }
  return undefined
})

/** Links the config folder to a repository and syncs once. A link that exists stays unless the new one works. */
export const init = Effect.fnUntraced(function* (address: string): Syncing {
  const url = RemoteAddress.anchor(address, (yield* Environment).cwd)
  const unreachable = ({ message }: SyncState.SyncError): SyncState.SyncError =>
    new SyncState.SyncError({
      message: `${message}\nThe repository must exist, and \`git ls-remote ${RemoteAddress.conceal(url)}\` must work without asking anything.`,
    })
  // Fails if a newer watchdeck wrote the link, which could then not be replaced.
  yield* SyncState.link
  yield* refuseIfTaken(url)
  const { link: path } = yield* SyncState.place
  return yield* SyncLock.holding(
    Mirror.clone(url).pipe(
      Effect.catchTag("SyncError", unreachable),
      Effect.tap((link) => State.use((state) => state.save(path, link))),
      Effect.flatMap((link) => announced(link, true)),
    ),
  )
})
