/** The git segment. The branch comes from files; for the counts git runs only when they may have changed. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as GitStatus from "../../domain/status-line/GitStatus.ts"
import { Files } from "../../services/Files.ts"
import { type Checkout, Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"

const STATUS = ["status", "--porcelain=v2", "--branch", "--no-renames", "--ignore-submodules=dirty"]
const SHORT_ID = 7

const count = Effect.fnUntraced(function* (root: string, changedAt: number, timeoutMs: number) {
  const state = yield* State
  const now = yield* Clock.currentTimeMillis
  const cache = yield* state.load(GitStatus.CACHE_PATH, GitStatus.Cache)
  const known = cache?.counts[root]
  if (known !== undefined && GitStatus.isCurrent(known, changedAt, now)) return known
  const status = yield* Git.use((git) => git.read(root, STATUS, { timeoutMs })).pipe(
    Log.orElseQuietly("git's counts could not be read.", undefined),
  )
  const latest = GitStatus.count(status, now)
  yield* state
    .save(GitStatus.CACHE_PATH, GitStatus.remember(cache, root, latest))
    .pipe(Log.ignore("git's counts were not saved."))
  return latest
})

/** A rebase detaches HEAD, and notes the branch. */
const rebasedBranch = Effect.fnUntraced(
  function* ({ gitDir }: Checkout, marker: string) {
    const name = yield* Files.use((files) => files.read(`${gitDir}/${marker}/head-name`))
    return /^refs\/heads\/(.+)/.exec(name ?? "")?.[1]
  },
  Log.orElse("The branch of a rebase is unknown.", undefined),
)

/** `touchedAt` is when the session last ran a tool that writes. */
export const read = Effect.fnUntraced(function* (cwd: string, touchedAt: number, timeoutMs: number) {
  const checkout = yield* Git.use((git) => git.checkout(cwd))
  if (checkout === undefined) return undefined
  const entries = yield* Files.use((files) => files.list(checkout.gitDir)).pipe(
    Log.orElse("The git folder could not be listed.", []),
  )
  const names = entries.map(({ name }) => name)
  const [marker, operation] = GitStatus.OPERATIONS.find(([file]) => names.includes(file)) ?? []
  // Staging, committing, switching and fetching each rewrite a file here.
  const changedAt = Math.max(touchedAt, ...entries.map(({ mtimeMs }) => mtimeMs))
  const branch = checkout.branch ?? (marker && (yield* rebasedBranch(checkout, marker)))
  return {
    ...(yield* count(checkout.root, changedAt, timeoutMs)),
    head: branch ?? checkout.detachedAt?.slice(0, SHORT_ID) ?? "HEAD",
    isWorktree: checkout.gitDir !== checkout.commonDir,
    operation,
  } satisfies GitStatus.GitStatus
})
