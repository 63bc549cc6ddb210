/** Answers the questions that the pure gate asks about the machine. */
import * as Clock from "effect/Clock"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as MachineFacts from "../../domain/shell/MachineFacts.ts"
import * as Source from "../../domain/shell/scripts/Source.ts"
import { Environment } from "../../services/Environment.ts"
import { Files, statOfUndecodable } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import { type Output, Processes } from "../../services/Processes.ts"
import { TimeLimit } from "../../services/TimeLimit.ts"
import * as RealPath from "../base/RealPath.ts"

const TIMEOUT = { timeoutMs: 3000 }

export interface Limits {
  /** One answer can raise the next question, as when a script calls a script. */
  readonly rounds: number
  readonly probes: number
  /** No further round of measuring starts after this time. */
  readonly ms: number
}

export const FOR_RULES: Limits = { rounds: 24, probes: 400, ms: Infinity }
/** Finding the files at risk takes a probe for each path, and up to three rounds for each level of folders. */
export const FOR_FILES: Limits = { rounds: 64, probes: 60_000, ms: 5000 }
/** The time limit for all rounds together. Time spent on measuring does not count. */
const COMPUTE_MS = 6000

export class TooSlow extends Data.TaggedError("TooSlow")<{ readonly limitMs: number }> {}

const outputOf = ({ exitCode, stdout }: Output): string | undefined => (exitCode === 0 ? stdout : undefined)

/** Gives `undefined` for what is absent, and fails if the machine cannot tell. */
const lookUp = Effect.fnUntraced(function* (probe: MachineFacts.Probe) {
  const files = yield* Files
  switch (probe._tag) {
    case "file":
      return yield* files.read(probe.path)
    case "script":
      return yield* files.read(probe.path, Source.MAX_BYTES)
    case "list":
      return (yield* files.list(probe.path)).map(({ name }) => name).join("/")
    case "entries":
      return (yield* files.stat(probe.path))?.kind === "dir"
        ? (yield* files.list(probe.path)).map(({ name, kind, isLink }) => `${isLink ? "link" : kind}:${name}`).join("/")
        : ""
    case "kind": {
      const stat = (yield* files.stat(probe.path)) ?? statOfUndecodable(probe.path)
      return stat?.isLink ? "link" : stat?.kind
    }
    case "size":
      return (yield* files.stat(probe.path))?.size.toString()
    case "realPath":
      return yield* RealPath.of(probe.path)
    case "git":
      return outputOf(yield* (yield* Git).run(probe.folder, probe.args, TIMEOUT))
    case "run":
      return outputOf(yield* (yield* Processes).run([probe.program, ...probe.args], TIMEOUT))
  }
})

/** Windows sends the user's login to any share that is opened, and the call has not been permitted yet. */
const isOnOtherShare = (probe: MachineFacts.Probe, { cwd, folders }: Environment["Service"]): boolean => {
  if (probe._tag === "run") return false
  const path = probe._tag === "git" ? probe.folder : probe.path
  if (!Path.isOnShare(path)) return false
  const share = path.slice(0, path.indexOf("/") + 1).toLowerCase()
  return ![cwd, folders.home].some((own) => own.toLowerCase().startsWith(share))
}

const measure = Effect.fnUntraced(
  function* (probe: MachineFacts.Probe) {
    if (isOnOtherShare(probe, yield* Environment)) return MachineFacts.unknown
    return MachineFacts.measured(yield* lookUp(probe))
  },
  Log.orElseQuietly("The gate could not measure a fact.", MachineFacts.unknown),
)

/**
 * Repeats a pure computation and measures the facts that it asks for, until it asks for no new one. Once a limit is
 * reached, the remaining facts stay `Unknown`. `isQuick` says that the round without facts cannot take long. It then
 * runs without the time limit, since setting that starts a thread.
 */
export const settle = Effect.fnUntraced(function* <A>(
  compute: (facts: MachineFacts.MachineFacts) => A,
  limits: Limits = FOR_RULES,
  isQuick: boolean = false,
) {
  const answers = new Map<string, MachineFacts.Fact<string>>()
  const withinLimit = yield* TimeLimit
  const deadline = (yield* Clock.currentTimeMillis) + limits.ms
  let spentMs = 0
  for (let round = 1; ; round++) {
    const asked = new Map<string, MachineFacts.Measurement>()
    const facts = MachineFacts.make((probe) => {
      const key = "path" in probe ? `${probe._tag} ${probe.path}` : JSON.stringify(probe)
      const answer = answers.get(key) ?? MachineFacts.unknown
      asked.set(key, { probe, answer })
      return answer
    })
    const startedAt = yield* Clock.currentTimeMillis
    const computed =
      isQuick && round === 1 ? { value: compute(facts) } : withinLimit(COMPUTE_MS - spentMs, () => compute(facts))
    if (computed === undefined) return yield* new TooSlow({ limitMs: COMPUTE_MS })
    spentMs += (yield* Clock.currentTimeMillis) - startedAt
    const open = [...asked].filter(([key]) => !answers.has(key)).slice(0, limits.probes - answers.size)
    if (open.length === 0 || round === limits.rounds || startedAt > deadline)
      return { value: computed.value, measured: [...asked.values()] }
    yield* Effect.forEach(open, ([key, { probe }]) => Effect.map(measure(probe), (fact) => answers.set(key, fact)), {
      concurrency: 8,
    })
  }
})
