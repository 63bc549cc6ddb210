/** Reads git and the transcript for a brief. Each read has a deadline, so that the facts are saved in time. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Path from "../../domain/base/Path.ts"
import * as BriefFacts from "../../domain/handoff/BriefFacts.ts"
import * as TranscriptSummary from "../../domain/handoff/TranscriptSummary.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import { Files } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import * as Settings from "../../services/Settings.ts"
import * as Briefs from "./Briefs.ts"
import * as Conversation from "./Conversation.ts"
import { FactSource } from "./FactSource.ts"
import type { Subject } from "./HandoffSession.ts"

const GIT_MS = 2500

const workingCopy = Effect.fnUntraced(function* (cwd: string) {
  const git = yield* Git
  const checkout = yield* git.checkout(cwd)
  if (checkout === undefined) return undefined
  const ask = (...args: ReadonlyArray<string>) =>
    git
      .read(checkout.root, args, { timeoutMs: GIT_MS })
      .pipe(Log.orElseQuietly("A brief is written without one of git's facts.", undefined))
  const [head, status] = yield* Effect.all(
    [ask("rev-parse", "--verify", "HEAD"), ask("-c", "core.quotePath=false", "status", "--porcelain")],
    { concurrency: 2 },
  )
  const uncommitted = status?.split("\n").flatMap((line) => line.trim() || [])
  return { root: checkout.root, branch: checkout.branch, head: head?.trim() ?? null, uncommitted }
})

/** The working copies that hold any of the folders, each once. */
const checkoutsOf = (folders: ReadonlyArray<string>) =>
  Git.use(({ checkout }) => Effect.forEach(new Set(folders), checkout)).pipe(
    Effect.map((found) => [...new Map(found.flatMap((it) => (it ? [[it.root, it] as const] : []))).values()]),
  )

const conversation = Effect.fnUntraced(
  function* (path: string) {
    const bytes = (yield* Files.use((files) => files.stat(path)))?.size ?? 0
    return { bytes, known: yield* Conversation.read(path, bytes) }
  },
  Log.orElse("A brief is written without the conversation.", undefined),
)

export const gather = Effect.fnUntraced(function* ({ project, cwd, transcript }: Subject) {
  yield* Briefs.cleanUp
  const language = yield* Settings.language
  const copy = yield* workingCopy(cwd)
  const read = transcript === undefined ? undefined : yield* conversation(transcript)
  const known = read?.known ?? TranscriptSummary.empty
  const visited = yield* checkoutsOf([project, ...known.edited.filter(Path.isAbsolute).map(Path.parent)])
  const otherCopies = visited.filter(({ root }) => root !== copy?.root)
  return {
    head: copy?.head ?? null,
    facts: Shield.mask(BriefFacts.toMarkdown({ project, cwd, copy, otherCopies }, known), language),
    excerpt: known.recent.length === 0 ? "" : Shield.mask(TranscriptSummary.excerpt(known), language),
    ...(read && { transcript: { bytes: read.bytes, takenBack: known.takenBack } }),
  }
})

export const layer: Layer.Layer<FactSource> = Layer.succeed(FactSource, { gather })
