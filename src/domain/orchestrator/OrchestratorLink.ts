/** What a session remembers about Session Orchestrator. It is stored only if the user has that tool. */
import * as Schema from "effect/Schema"
import * as Time from "../base/Time.ts"
import * as SessionDocument from "../sessions/SessionDocument.ts"

const INTERVAL_MS = 15 * Time.SECOND

/** `root` is the repository's real path, and `spelled` the path as the collector gave it. */
const Scope = Schema.Struct({
  peer: Schema.String,
  root: Schema.String,
  spelled: Schema.String,
  patterns: Schema.Array(Schema.String),
})

export const OrchestratorLink = Schema.Struct({
  askedAt: Schema.Finite,
  /** When the last turn began. */
  promptedAt: Schema.optionalKey(Time.Instant),
  /** False once a collector has refused `--session-id`. */
  sendsSessionId: Schema.Boolean,
  /** The last good output of the collector, whole. */
  snapshot: Schema.optionalKey(Schema.Record(Schema.String, Schema.Unknown)),
  /** Why the last refresh failed, in the codes that so-hud uses. */
  problems: Schema.Array(Schema.String),
  /** The files that the peers in this working copy have declared as their scope. */
  scopes: Schema.Array(Scope),
})
export type OrchestratorLink = typeof OrchestratorLink.Type

export const document: SessionDocument.SessionDocument<OrchestratorLink> = SessionDocument.make(
  "orchestrator",
  OrchestratorLink,
)

export const folder = (home: string): string => `${home}/.config/session-orchestrator`

/** The collector accepts only an RFC UUID as the session id. */
export const maySend = ({ sendsSessionId }: OrchestratorLink, id: string): boolean =>
  sendsSessionId && /^[\da-f]{8}-[\da-f]{4}-[1-8][\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/i.test(id)

/** Whether a refresh is due. If it is, the returned link records that the refresh has begun. */
export const claim = (link: OrchestratorLink | undefined, now: number): readonly [boolean, OrchestratorLink] =>
  link !== undefined && Math.abs(now - link.askedAt) < INTERVAL_MS
    ? [false, link]
    : [true, { sendsSessionId: true, problems: [], scopes: [], ...link, askedAt: now }]

const Peers = Schema.Struct({ ids: Schema.Array(Schema.String) })
type Peers = typeof Peers.Type

/** The other sessions that Session Orchestrator knows of. Some of them may have a beacon too. */
export const peersDocument: SessionDocument.SessionDocument<Peers> = SessionDocument.make("orchestrator-peers", Peers)

/** The keys of the notices for the status line, one for each size of the segment. */
export const SEGMENT_KEY = { full: "orchestrator", short: "orchestrator-brief", least: "orchestrator-wave" } as const
export const WARNING_KEY = "orchestrator-warning"
