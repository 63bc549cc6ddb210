/** Claude Code's own file for each running session. It shows changes for which no hook fires, such as Esc. */
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import { Pid } from "../base/Liveness.ts"
import * as Path from "../base/Path.ts"
import type { Folders } from "../base/System.ts"
import { Instant } from "../base/Time.ts"
import { SessionId } from "./Identity.ts"

export const MAX_BYTES = 64 * 1024

const optionalText = Schema.optional(Schema.NullOr(Schema.String))

const SessionFile = Schema.Struct({
  pid: Pid,
  sessionId: SessionId,
  cwd: Schema.String,
  startedAt: Instant,
  procStart: optionalText,
  entrypoint: optionalText,
  /** `session:@window.%pane` */
  tmux: optionalText,
  /** What `claude attach` takes. Only a `claude --bg` session has one. */
  jobId: optionalText,
  name: optionalText,
  /** `user` after `/rename`. Otherwise the host makes the name from the folder that it started in. */
  nameSource: optionalText,
  status: optionalText,
  waitingFor: optionalText,
  statusUpdatedAt: Schema.optional(Instant),
})
export type SessionFile = typeof SessionFile.Type

/** What is known about a session that helps to find its file. */
export interface Owner {
  readonly pid: number | null
  readonly claudeFolder?: string | null
  readonly transcript?: string | null
}

/** Each session writes below its own CLAUDE_CONFIG_DIR. An older beacon shows that only in its transcript's path. */
export const folder = ({ claude }: Folders, owner?: Owner): string => {
  const own =
    owner?.claudeFolder ?? Path.normalise(owner?.transcript ?? "").match(/^(.+)\/projects\/[^/]+\/[^/]+$/)?.[1]
  return `${own ?? claude}/sessions`
}

/** The folder also holds secret keys, which must never be read. */
export const isFileName = (name: string): boolean => /^\d+\.json$/.test(name)

export const decode = (text: string): SessionFile | undefined => Json.decode(SessionFile, text)

type Status = "working" | "idle" | "waiting-answer" | "waiting-permission" | "unknown"

export const status = ({ status, waitingFor }: SessionFile): Status => {
  if (status === "busy") return "working"
  // With `shell`, only a background shell runs. That may be a server, which never ends.
  if (status === "idle" || status === "shell") return "idle"
  // A menu that the user opened needs no attention, and hides the real status.
  if (status !== "waiting" || waitingFor === "dialog open") return "unknown"
  return waitingFor === "input needed" ? "waiting-answer" : "waiting-permission"
}

export const since = (host: SessionFile): number => host.statusUpdatedAt ?? host.startedAt
