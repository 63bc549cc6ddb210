/** `memory sync`, `memory init` and `memory deletion`. */
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Random from "effect/Random"
import * as Result from "effect/Result"
import * as LocalProject from "../../domain/memory/LocalProject.ts"
import type { Verdict } from "../../domain/memory/MassDeletion.ts"
import * as MemoryLink from "../../domain/memory/MemoryLink.ts"
import * as MemoryPaths from "../../domain/memory/MemoryPaths.ts"
import * as RemoteAddress from "../../domain/memory/RemoteAddress.ts"
import type { Outcome } from "../../domain/memory/SyncReport.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"
import * as Exchange from "./Exchange.ts"
import * as Mirror from "./Mirror.ts"
import * as Projects from "./Projects.ts"
import * as ProjectSearch from "./ProjectSearch.ts"
import * as SavedVersions from "./SavedVersions.ts"
import * as SyncLock from "./SyncLock.ts"
import * as SyncNotices from "./SyncNotices.ts"
import * as SyncState from "./SyncState.ts"

const PUSH_ATTEMPTS = 8
const BACK_OFF_MS = 150

/** If the exchange fails and the branch has moved, another machine pushed first, so it is planned again. */
const exchange = Effect.fnUntraced(function* (
  link: MemoryLink.MemoryLink,
  from: string | null,
  projects: ReadonlyArray<LocalProject.LocalProject>,
  verdicts: Exchange.Verdicts,
) {
  for (let attempt = 1, head = from; ; attempt++) {
    const result = yield* Effect.result(Exchange.run(link, head, projects, verdicts))
    if (Result.isSuccess(result)) return result.success
    yield* Effect.sleep(attempt * BACK_OFF_MS * (yield* Random.next))
    const newest = yield* Mirror.fetch(link).pipe(Log.orElseQuietly("The newest memory could not be fetched.", head))
    if (newest === head || attempt === PUSH_ATTEMPTS) return yield* result.failure
    head = newest
  }
})

interface Options {
  /** Also looks for clones that Claude Code has not opened. */
  readonly isFirst?: boolean
  readonly verdicts?: Exchange.Verdicts
}

const syncAll = Effect.fnUntraced(function* (link: MemoryLink.MemoryLink, { isFirst, verdicts = new Map() }: Options) {
  yield* Mirror.prepare(link)
  const head = yield* Mirror.fetch(link)
  const keys = [...(yield* Mirror.tree(head)).keys()]
  const { settled, pending } = yield* SyncState.mergeBase
  const hints = isFirst && keys.length > 0 ? yield* ProjectSearch.checkouts(yield* ProjectSearch.realHome) : []
  const { projects, warnings } = yield* Projects.find({ keys, accounts: (pending ?? settled).accounts, hints })

  const rounds: Array<Effect.Success<ReturnType<typeof exchange>>> = []
  for (const round of LocalProject.rounds(projects))
    rounds.push(yield* exchange(link, rounds.at(-1)?.commit ?? head, round, verdicts))
  yield* SavedVersions.prune
  const results = rounds.flatMap((round) => round.results)
  return {
    sent: rounds.flatMap(({ sent }) => sent),
    received: results.flatMap(({ received }) => received),
    conflicts: rounds.flatMap(({ conflicts }) => conflicts),
    held: Arr.dedupe(results.flatMap(({ held }) => held)),
    elsewhere: keys.filter((key) => !projects.some((project) => project.key === key)),
    warnings: [
      ...(rounds.some(({ isGuess }) => isGuess) ? [{ kind: "rewritten" } as const] : []),
      ...warnings,
      ...(yield* Projects.longIndexes(projects)),
    ],
  } satisfies Outcome
})

/** A damaged mirror would fail every later sync, so it is cloned again. */
const syncAndReport = (link: MemoryLink.MemoryLink, options: Options) =>
  syncAll(link, options).pipe(
    Effect.catch((error) =>
      Mirror.isDamaged.pipe(
        Log.orElse("The memory mirror could not be checked.", false),
        Effect.flatMap((isDamaged) => (isDamaged ? Mirror.clone(link.url) : Effect.fail(error))),
        Effect.andThen(syncAll(link, options)),
      ),
    ),
    Effect.tapError(SyncNotices.failure),
    Effect.tap(SyncNotices.success),
  )

const syncLinked = Effect.fnUntraced(function* (options: Options) {
  yield* SyncState.requiredLink
  // Read again: an `init` that held the lock meanwhile may have changed it.
  return yield* SyncLock.holding(Effect.flatMap(SyncState.requiredLink, (link) => syncAndReport(link, options)))
})

export const sync = syncLinked({})

/** Syncs, and applies the verdict to the deletions that the last sync reported: those of one project, or of all. */
export const decideDeletion = Effect.fnUntraced(function* (verdict: Verdict, only: string | undefined) {
  const held = ((yield* SyncState.report)?.held ?? []).filter(
    ({ reason, project }) => reason === "deletion" && project === (only ?? project),
  )
  const scope = only === undefined ? "" : ` for ${only}`
  if (held.length === 0)
    return yield* SyncState.fail("not found", `No deletion is held back${scope}. See \`watchdeck memory status\`.`)
  return yield* syncLinked({ verdicts: new Map(held.map(({ project }) => [project, verdict])) })
})

/** Two config folders must not share a repository, because their memories would mix. */
const refuseIfTaken = Effect.fnUntraced(function* (url: string) {
  const state = yield* State
  const files = yield* Files
  const own = yield* files.realPath((yield* Environment).folders.claude)
  for (const { name } of yield* state.list(MemoryPaths.ROOT)) {
    const { root, link } = MemoryPaths.at(`${MemoryPaths.ROOT}/${name}`)
    const other = yield* state.load(link, MemoryLink.MemoryLink)
    if (other === undefined || RemoteAddress.canonical(other.url) !== RemoteAddress.canonical(url)) continue
    const folder = yield* files.realPath(other.claudeFolder)
    if (folder !== undefined && folder !== own)
      return yield* SyncState.fail(
        "taken",
        `${other.claudeFolder} already syncs with this repository, and the two memories would mix. Give each config folder a repository of its own, or unlink the other by deleting ${state.absolute(root)}.`,
      )
  }
  return undefined
})

/** Links the config folder to a repository and syncs once. An existing link is replaced only if the clone succeeds. */
export const init = Effect.fnUntraced(function* (address: string) {
  const url = RemoteAddress.absolute(address, (yield* Environment).cwd)
  const hint = `The repository must exist, and \`git ls-remote ${RemoteAddress.conceal(url)}\` must work without asking anything.`
  // Fails if a newer watchdeck wrote the link, which could then not be replaced.
  yield* SyncState.link
  yield* refuseIfTaken(url)
  const { link: path } = yield* SyncState.paths
  return yield* SyncLock.holding(
    Mirror.clone(url).pipe(
      Effect.catchTag("SyncError", ({ reason, message }) => SyncState.fail(reason, `${message}\n${hint}`)),
      Effect.tap((link) => State.use((state) => state.save(path, link))),
      Effect.flatMap((link) => syncAndReport(link, { isFirst: true })),
    ),
  )
})
