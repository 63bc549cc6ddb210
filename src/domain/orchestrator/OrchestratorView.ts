/** What the status line and the band say about Session Orchestrator. */
import type { Language } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import type { CollectorOutput } from "./CollectorOutput.ts"
import * as OrchestratorMessages from "./OrchestratorMessages.ts"

export interface OrchestratorView {
  readonly line: string
  /** For a narrow terminal: the session, the wave, the vault, and whether they can be trusted. */
  readonly brief: string
  /** For a narrower one, while there is a wave. `?` stands for "partly measured". */
  readonly wave?: string | undefined
  readonly warnings: ReadonlyArray<string>
}

type Words = typeof OrchestratorMessages.words.en
type Part = string | false | null | undefined

const timeOf = (iso: string | null | undefined): string | undefined => {
  const ms = Time.fromIso(iso ?? "")
  return ms === undefined ? undefined : Time.ofDay(ms)
}

const joined = (parts: ReadonlyArray<Part>, separator: string): string =>
  parts.flatMap((part) => (part ? [Text.clip(Text.plain(part), 120)] : [])).join(separator)

const agents = ({ agents: counted }: CollectorOutput, words: Words): Part =>
  counted?.running !== undefined &&
  counted.stale_reason !== "no-session" &&
  `${words.agents(String(counted.running ?? "?"))}${counted.decayed ? ` (+${counted.decayed} ?)` : ""}`

const gate = ({ gate: { last } }: CollectorOutput, words: Words): Part => {
  const verdict = last?.passed ? "ok" : words.red
  return last && joined([words.gate, typeof last.passed === "boolean" ? verdict : "?", timeOf(last.at)], " ")
}

/** The reason, the number of failures, or just true. */
const vaultFailure = ({ vault: { enabled, last_run: run } }: CollectorOutput) =>
  enabled !== false && (run?.aborted || run?.failed)

const vault = (snapshot: CollectorOutput, words: Words): string => {
  const { enabled, last_run: run } = snapshot.vault
  if (enabled === false) return words.off
  if (vaultFailure(snapshot)) return words.error
  if (enabled) return timeOf(run?.at) ?? words.noRun
  return snapshot.degraded.includes("config:unreadable") ? "?" : words.notSetUp
}

const summary = (snapshot: CollectorOutput, problems: ReadonlyArray<string>, words: Words) => {
  const { state, wave, peers } = snapshot
  const degraded = [...snapshot.degraded, ...problems]
  const isPartly = degraded.some((entry) => entry !== "events:absent")
  const mayMissPeers = degraded.some((entry) => /discovery|registry/.test(entry))
  const step = typeof wave.number === "number" ? `W${wave.number}/${state.total_waves ?? "?"}` : undefined
  const head = [state.session_type, step]
  const atLeast = peers.length === 0 ? "?" : `${peers.length}+`
  const peerCount = words.peers(mayMissPeers ? atLeast : String(peers.length))
  const details = [wave.role, agents(snapshot, words), gate(snapshot, words), peerCount]
  const tail = [`${words.vault} ${vault(snapshot, words)}`, isPartly && words.partly]
  return {
    line: Text.clip(joined([...head, ...details, ...tail], " · "), 800),
    brief: joined([...head, ...tail], " · "),
    wave: step && (isPartly ? `${step} ?` : step),
  }
}

const warnings = (snapshot: CollectorOutput, words: Words): ReadonlyArray<Part> => {
  const { last } = snapshot.gate
  const here = snapshot.peers.filter((peer) => peer.gleiches_working_copy)
  const failure = vaultFailure(snapshot)
  const cause = last?.check_failed ? words.checkFailed : typeof last?.exit_code === "number" && `exit ${last.exit_code}`
  return [
    last?.passed === false && joined([`${words.gate} ${words.red}`, last.variant, cause], ", "),
    here.length > 0 && (here.every((peer) => peer.scope_paths) ? words.peerHere : words.peerHereUnscoped),
    Boolean(failure) && joined([words.vaultFailed, failure !== true && `(${failure})`], " "),
  ]
}

export const make = (
  snapshot: CollectorOutput | undefined,
  problems: ReadonlyArray<string>,
  language: Language,
): OrchestratorView => {
  const words = OrchestratorMessages.words[language]
  const hasFailed = problems.some((problem) => problem !== "not-configured")
  const missing = hasFailed ? `SO ${words.failed} (${problems.join(", ")})` : `SO ${words.notSetUp}`
  return {
    ...(snapshot === undefined ? { line: missing, brief: missing } : summary(snapshot, problems, words)),
    warnings: [hasFailed && words.failed, ...(snapshot ? warnings(snapshot, words) : [])].flatMap((warning) =>
      warning ? [joined([warning], "")] : [],
    ),
  }
}
