/** A beacon is the small file in which a session publishes what it is and what it is doing. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import * as Liveness from "../base/Liveness.ts"
import * as Stored from "../base/Stored.ts"
import type { Variables } from "../base/System.ts"
import * as Text from "../base/Text.ts"
import { Instant } from "../base/Time.ts"
import { SessionId } from "../claude/Identity.ts"
import type { SessionDocument } from "./SessionDocument.ts"

export const FOLDER = "beacons"
export const MAX_BYTES = 4096

const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))
const OptionalText = Schema.NullOr(Schema.String)

export const Status = Schema.Literals(["working", "idle", "waiting-permission", "waiting-answer", "error", "unknown"])
export type Status = typeof Status.Type

export const Level = Schema.Literals(["calm", "soft", "hard"])

export const ContextUse = Schema.Struct({
  tokens: Count,
  /** The number of tokens at which Claude Code compacts. */
  window: Count,
  percent: Count,
  /** The highest threshold that is passed. */
  level: Level,
  /** The reading exceeds the window, so it is probably wrong and must not trigger a restart. */
  isDoubtful: Schema.Boolean,
})
export type ContextUse = typeof ContextUse.Type

export const Beacon = Schema.Struct({
  id: SessionId,
  driver: Schema.Literals(["mod", "classic"]),
  /** False in a `-p` run. */
  attended: Schema.Boolean,
  pid: Schema.NullOr(Liveness.Pid),
  processStart: OptionalText,
  /** The process of the session's engine. Only a session with the mod has one. */
  engine: Schema.optionalKey(Schema.Struct({ pid: Liveness.Pid, start: OptionalText })),
  /** Where `pid` is valid. Only a reader with the same value may check that process. */
  pidSpace: Schema.String,
  cwd: Schema.String,
  /** The real path of the git working copy. */
  workingCopy: OptionalText,
  branch: OptionalText,
  transcript: OptionalText,
  /** The session's CLAUDE_CONFIG_DIR, or the default. Older beacons lack it. */
  claudeFolder: Schema.optionalKey(OptionalText),
  /** The variables that name the session's tmux pane or terminal tab, and its `tty`. */
  terminal: Schema.Record(Schema.String, Schema.String),
  status: Status,
  /** When the status began. */
  since: Instant,
  startedAt: Instant,
  updatedAt: Instant,
  tool: OptionalText,
  toolCount: Count,
  /** The ids of the running subagents. */
  subagents: Schema.Array(Schema.String),
  model: OptionalText,
  context: Schema.NullOr(ContextUse),
  costUsd: Schema.NullOr(Schema.Finite),
  /** What the session was asked to do. This text and the next three are masked and shortened. */
  task: Schema.optionalKey(Schema.String),
  lastReply: Schema.optionalKey(Schema.String),
  /** Why the last turn failed. */
  failure: Schema.optionalKey(Schema.String),
  /** The last call of this turn that did not run, because the owner said no or did not answer in time. */
  refusal: Schema.optionalKey(Schema.Struct({ why: Schema.Literals(["declined", "expired"]), call: Schema.String })),
  /** When an automatic handoff will begin. */
  handoffAt: Schema.optionalKey(Instant),
  /** When a turn last ended with a reply or a failure. The owner's next prompt removes it. */
  repliedAt: Schema.optionalKey(Instant),
  /**
   * Set while the turn is over and the session works only through its subagents. `until` is set once they have
   * stopped: the session is idle from then on, unless their results have started another turn.
   */
  background: Schema.optionalKey(Schema.Struct({ until: Schema.NullOr(Instant) })),
})
export type Beacon = typeof Beacon.Type

export const document: SessionDocument<Beacon> = { path: (session) => `${FOLDER}/${session}.json`, schema: Beacon }

type Who = "id" | "driver" | "attended" | "pid" | "processStart" | "pidSpace" | "terminal"
type Where = "cwd" | "workingCopy" | "branch" | "transcript"

/** A session that has done nothing yet. */
export const blank = (now: number): Omit<Beacon, Who | Where> => ({
  status: "idle",
  since: now,
  startedAt: now,
  updatedAt: 0,
  tool: null,
  toolCount: 0,
  subagents: [],
  model: null,
  context: null,
  costUsd: null,
})

type Rejection = Stored.Unreadable | "oversized" | "misnamed"

/** Decodes another session's beacon, or says why it is rejected. */
export const validate = (fileName: string, text: string): Result.Result<Beacon, Rejection> =>
  Text.exceeds(text, MAX_BYTES)
    ? Result.fail("oversized")
    : Result.flatMap(Stored.decode(Beacon, text), (beacon) =>
        fileName === `${beacon.id}.json` ? Result.succeed(beacon) : Result.fail("misnamed" as const),
      )

/** Gives a beacon of this machine today's `pidSpace`, so that readers can compare that field directly. */
export const upgrade = (beacon: Beacon, here: Liveness.Machine): Beacon =>
  beacon.pidSpace === here.formerPidSpace ? { ...beacon, pidSpace: here.pidSpace } : beacon

export const isWaiting = ({ status }: { readonly status: string }): boolean =>
  status === "waiting-permission" || status === "waiting-answer"

const clipTexts = (beacon: Beacon, length: number): Beacon => {
  const clip = (text: string | null): string | null => text && Text.clip(text, length)
  return {
    ...beacon,
    cwd: Text.clip(beacon.cwd, length),
    workingCopy: clip(beacon.workingCopy),
    branch: clip(beacon.branch),
    tool: clip(beacon.tool),
    model: clip(beacon.model),
    transcript: null,
    claudeFolder: beacon.claudeFolder && beacon.claudeFolder.length <= length ? beacon.claudeFolder : null,
    terminal: Object.fromEntries(Object.entries(beacon.terminal).filter(([, value]) => value.length <= length)),
    subagents: beacon.subagents.filter((id) => id.length <= length).slice(0, Math.ceil(length / 10)),
  }
}

const SHORTEST_EXCHANGE = 32

const clipExchange = ({ task, lastReply, failure, refusal, ...beacon }: Beacon, length: number): Beacon =>
  length < SHORTEST_EXCHANGE
    ? beacon
    : {
        ...beacon,
        ...(task && { task: Text.clip(task, length) }),
        ...(lastReply && { lastReply: Text.clipMiddle(lastReply, length) }),
        ...(failure && { failure: Text.clip(failure, length) }),
        ...(refusal && { refusal: { ...refusal, call: Text.clip(refusal.call, length) } }),
      }

const shrink = (beacon: Beacon, clip: typeof clipTexts, length: number): Beacon =>
  length < 2 || !Text.exceeds(Stored.encode(beacon), MAX_BYTES)
    ? beacon
    : shrink(clip(beacon, length), clip, length / 2)

/** Shortens texts until the beacon is within its size limit. What was said goes first, as the transcript has it too. */
export const fit = (beacon: Beacon): Beacon => shrink(shrink(beacon, clipExchange, 512), clipTexts, 1024)

/** Returns `before` if nothing changed and no heartbeat is due, which saves a write. */
export const stamp = (before: Beacon, after: Beacon, now: number, heartbeatMs: number): Beacon =>
  Math.abs(now - before.updatedAt) < heartbeatMs && Json.isSame(after, before)
    ? before
    : fit({ ...after, updatedAt: now })

export const toPid = (text: string | undefined): number | null =>
  /^[1-9]\d{0,8}$/.test(text ?? "") ? Number(text) : null

const TERMINAL_NAMES = [
  "TMUX",
  "TMUX_PANE",
  "TERM_PROGRAM",
  "TERM_SESSION_ID",
  "ITERM_SESSION_ID",
  "WEZTERM_PANE",
  "WEZTERM_UNIX_SOCKET",
  "KITTY_WINDOW_ID",
  "KITTY_LISTEN_ON",
  "WT_SESSION",
] as const

/** Identifies a session's terminal by its own environment, never by what has the focus. */
export const terminalOf = (variables: Variables, tty: string | undefined): Readonly<Record<string, string>> =>
  Object.fromEntries([...TERMINAL_NAMES.map((name) => [name, variables[name]]), ["tty", tty]].filter(([, it]) => it))
