/** A session's link to Session Orchestrator. It exists only for those who use it. */
import * as Schema from "effect/Schema"
import { Instant } from "../beacon/Beacon.ts"
import * as Document from "../session/Document.ts"
import * as Time from "../text/Time.ts"

const INTERVAL_MS = 15 * Time.SECOND

export const Link = Schema.Struct({
  askedAt: Schema.Finite,
  /** When the last turn began. */
  promptedAt: Schema.optionalKey(Instant),
  /** False once a collector has refused `--session-id`. */
  sendsSessionId: Schema.Boolean,
  /** The last good output of the collector, whole. */
  snapshot: Schema.optionalKey(Schema.Record(Schema.String, Schema.Unknown)),
  /** Why the last refresh gave none, in Session Orchestrator's words. */
  problems: Schema.Array(Schema.String),
  /** What the peers in this working copy have declared. `root` is the repository's real path, `spelled` its given one. */
  scopes: Schema.Array(
    Schema.Struct({
      peer: Schema.String,
      root: Schema.String,
      spelled: Schema.String,
      patterns: Schema.Array(Schema.String),
    }),
  ),
})
export type Link = typeof Link.Type

export const document: Document.Document<Link> = Document.make("orchestrator", Link)

export const folder = (home: string): string => `${home}/.config/session-orchestrator`

/** The collector takes no other id than an RFC UUID. */
export const maySend = ({ sendsSessionId }: Link, id: string): boolean =>
  sendsSessionId && /^[\da-f]{8}-[\da-f]{4}-[1-8][\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/i.test(id)

/** Whether a refresh is due, and the link with that refresh noted as begun. */
export const claim = (link: Link | undefined, now: number): readonly [boolean, Link] =>
  link !== undefined && Math.abs(now - link.askedAt) < INTERVAL_MS
    ? [false, link]
    : [true, { sendsSessionId: true, problems: [], scopes: [], ...link, askedAt: now }]
