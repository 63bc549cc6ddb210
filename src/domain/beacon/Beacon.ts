/** The small file in which a session says who it is and what it is doing. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import type { Document } from "../session/Document.ts"
import { SessionId } from "../session/Identity.ts"
import * as Json from "../store/Json.ts"
import * as Stored from "../store/Stored.ts"
import * as Text from "../text/Text.ts"

export const FOLDER = "beacons"
export const MAX_BYTES = 4096

const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))
const OptionalText = Schema.NullOr(Schema.String)

export const Pid = Schema.Int.check(Schema.isBetween({ minimum: 1, maximum: 2 ** 31 - 1 }))
/** Milliseconds since the epoch, within what a calendar can show. */
export const Instant = Schema.Int.check(Schema.isBetween({ minimum: 0, maximum: 8.64e15 }))

export const Status = Schema.Literals(["working", "idle", "waiting-permission", "waiting-answer", "error", "unknown"])
export type Status = typeof Status.Type

export const Level = Schema.Literals(["calm", "soft", "hard"])

export const ContextUse = Schema.Struct({
  tokens: Count,
  /** The size at which the host compacts. */
  window: Count,
  percent: Count,
  /** The highest threshold that is passed. */
  level: Level,
  /** More tokens than the window holds: nothing may be restarted on such a reading. */
  isDoubtful: Schema.Boolean,
})
export type ContextUse = typeof ContextUse.Type

export const Beacon = Schema.Struct({
  id: SessionId,
  driver: Schema.Literals(["mod", "classic"]),
  /** False in a `-p` run. */
  attended: Schema.Boolean,
  pid: Schema.NullOr(Pid),
  processStart: OptionalText,
  /** The process of the session's engine. Only a session with the mod has one. */
  engine: Schema.optionalKey(Schema.Struct({ pid: Pid, start: OptionalText })),
  /** A process id means something only to a reader with the same value here. */
  pidSpace: Schema.String,
  cwd: Schema.String,
  /** The real path of the git working copy. */
  workingCopy: OptionalText,
  branch: OptionalText,
  transcript: OptionalText,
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
})
export type Beacon = typeof Beacon.Type

export const document: Document<Beacon> = { path: (session) => `${FOLDER}/${session}.json`, schema: Beacon }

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

export type Rejection = Stored.Unreadable | "oversized" | "misnamed"

/** Accepts another session's beacon, or says why not. */
export const validate = (fileName: string, text: string): Result.Result<Beacon, Rejection> =>
  Text.exceeds(text, MAX_BYTES)
    ? Result.fail("oversized")
    : Result.flatMap(Stored.decode(Beacon, text), (beacon) =>
        fileName === `${beacon.id}.json` ? Result.succeed(beacon) : Result.fail("misnamed" as const),
      )

export const isWaiting = ({ status }: Pick<Beacon, "status">): boolean =>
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
    terminal: Object.fromEntries(Object.entries(beacon.terminal).filter(([, value]) => value.length <= length)),
    subagents: beacon.subagents.filter((id) => id.length <= length).slice(0, Math.ceil(length / 10)),
  }
}

/** Shortens the longest texts until the beacon is within its size limit. */
export const fit = (beacon: Beacon, length = 1024): Beacon =>
  length < 2 || !Text.exceeds(Stored.encode(beacon), MAX_BYTES) ? beacon : fit(clipTexts(beacon, length), length / 2)

/** Gives `before` back when nothing changed and no heartbeat is due, which spares a write. */
export const stamp = (before: Beacon, after: Beacon, now: number, heartbeatMs: number): Beacon =>
  Math.abs(now - before.updatedAt) < heartbeatMs && Json.isSame(after, before)
    ? before
    : fit({ ...after, updatedAt: now })

export const toPid = (text: string | undefined): number | null =>
  /^[1-9]\d{0,8}$/.test(text ?? "") ? Number(text) : null
