/** A session's link to Session Orchestrator. It exists only for those who use it. */
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import * as Time from "../base/Time.ts"
import * as SessionDocument from "../sessions/SessionDocument.ts"

const INTERVAL_MS = 15 * Time.SECOND

export const OrchestratorLink = Schema.Struct({
  askedAt: Schema.Finite,
  /** When the last turn began. */
  promptedAt: Schema.optionalKey(Time.Instant),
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
export type OrchestratorLink = typeof OrchestratorLink.Type

export const document: SessionDocument.SessionDocument<OrchestratorLink> = SessionDocument.make(
  "orchestrator",
  OrchestratorLink,
)

export const folder = (home: string): string => `${home}/.config/session-orchestrator`

/** The collector takes no other id than an RFC UUID. */
export const maySend = ({ sendsSessionId }: OrchestratorLink, id: string): boolean =>
  sendsSessionId && /^[\da-f]{8}-[\da-f]{4}-[1-8][\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/i.test(id)

/** Whether a refresh is due, and the link with that refresh noted as begun. */
export const claim = (link: OrchestratorLink | undefined, now: number): readonly [boolean, OrchestratorLink] =>
  link !== undefined && Math.abs(now - link.askedAt) < INTERVAL_MS
    ? [false, link]
    : [true, { sendsSessionId: true, problems: [], scopes: [], ...link, askedAt: now }]

// The other sessions that Session Orchestrator knows of. Some of them may have a beacon too.

const Peers = Schema.Struct({ ids: Schema.Array(Schema.String) })
type Peers = typeof Peers.Type

export const peersDocument: SessionDocument.SessionDocument<Peers> = SessionDocument.make("orchestrator-peers", Peers)

// The notices in which Session Orchestrator's state reaches the status line and the band.
/** One for each size of the segment. */
export const SEGMENT_KEY = { full: "orchestrator", short: "orchestrator-brief", least: "orchestrator-wave" } as const
export const WARNING_KEY = "orchestrator-warning"

// What Claude Code knows of Session Orchestrator's place.

/** Session Orchestrator's folder, from the output of `claude plugin list --json`. */
export const installPath = (output: string): string | undefined => {
  const text = Schema.optional(Schema.String)
  const Rows = Schema.Array(Schema.Struct({ name: text, id: text, installPath: text }))
  const listing = Json.decode(Schema.Union([Rows, Schema.Struct({ plugins: Rows })]), output) ?? []
  const rows = "plugins" in listing ? listing.plugins : listing
  return rows.find(({ name, id }) => (name ?? id)?.split("@")[0] === "session-orchestrator")?.installPath
}

/** so-hud's own `soRoot`, from Claude Code's settings. */
export const soHudRoot = ({ pluginConfigs }: Json.JsonObject): string | undefined => {
  const hasRoot = Schema.is(Schema.Struct({ options: Schema.Struct({ soRoot: Schema.String }) }))
  return Object.entries(Predicate.isObject(pluginConfigs) ? pluginConfigs : {})
    .flatMap(([id, entry]) => (id.split("@")[0] === "so-hud" && hasRoot(entry) ? entry.options.soRoot : []))
    .find((root) => root !== "")
}
