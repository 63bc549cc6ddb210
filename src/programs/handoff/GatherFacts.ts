/** Reads git and the transcript for a brief. Each read has a deadline, so that the facts are saved in time. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Transcript from "../../domain/claude/Transcript.ts"
import * as BriefFacts from "../../domain/handoff/BriefFacts.ts"
import * as TranscriptSummary from "../../domain/handoff/TranscriptSummary.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import { Files } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import * as Settings from "../../services/Settings.ts"
import * as Briefs from "./Briefs.ts"
import { FactSource } from "./FactSource.ts"
import type { Subject } from "./HandoffSession.ts"

const MIB = 1024 * 1024
const CHUNK_BYTES = MIB / 4
/** A longer row is an image or a dump. */
const LONGEST_ROW = 8 * MIB
const TAIL_BYTES = 8 * MIB
const GIT_MS = 2500
const TRANSCRIPT_MS = 5000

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
  return { branch: checkout.branch, head: head?.trim() ?? null, uncommitted }
})

/** Reads from `start` to `end` in chunks. Returns undefined if the deadline passes first. */
const summarise = Effect.fnUntraced(function* (path: string, start: number, end: number, deadline: number) {
  const files = yield* Files
  const decoder = new TextDecoder()
  let known = TranscriptSummary.empty
  let open = ""
  for (let offset = start; offset < end; offset += CHUNK_BYTES) {
    if ((yield* Clock.currentTimeMillis) > deadline) return undefined
    const bytes = yield* files.readBytes(path, offset, CHUNK_BYTES)
    const [first = "", ...others] = decoder.decode(bytes, { stream: true }).split("\n")
    const rows = [open.length > LONGEST_ROW ? "" : open + first, ...others]
    open = rows.pop() ?? ""
    known = rows.flatMap(Transcript.entries).reduce(TranscriptSummary.add, known)
  }
  return Transcript.entries(open).reduce(TranscriptSummary.add, known)
})

/** Summarises the whole transcript if there is time, and otherwise only its end. */
const conversation = Effect.fnUntraced(
  function* (path: string) {
    const size = (yield* Files.use((files) => files.stat(path)))?.size ?? 0
    const deadline = (yield* Clock.currentTimeMillis) + TRANSCRIPT_MS
    return (
      (yield* summarise(path, 0, size, deadline)) ??
      (yield* summarise(path, Math.max(0, size - TAIL_BYTES), size, Infinity))
    )
  },
  Log.orElse("A brief is written without the conversation.", undefined),
)

export const gather = Effect.fnUntraced(function* ({ project, cwd, transcript }: Subject) {
  yield* Briefs.cleanUp
  const language = yield* Settings.language
  const copy = yield* workingCopy(cwd)
  const known = (transcript === undefined ? undefined : yield* conversation(transcript)) ?? TranscriptSummary.empty
  return {
    head: copy?.head ?? null,
    facts: Shield.mask(BriefFacts.toMarkdown(project, copy, known), language),
    excerpt: known.recent.length === 0 ? "" : Shield.mask(TranscriptSummary.excerpt(known), language),
  }
})

export const layer: Layer.Layer<FactSource> = Layer.succeed(FactSource, { gather })
