/** Claude Code's own file for each running session. It is right where hooks are silent, as after Esc. */
import * as Schema from "effect/Schema"
import { Instant, Pid, type Status } from "../beacon/Beacon.ts"
import type { Folders } from "../host/Folders.ts"
import { SessionId } from "../session/Identity.ts"
import * as Json from "../store/Json.ts"

export const MAX_BYTES = 64 * 1024

const optionalText = Schema.optional(Schema.NullOr(Schema.String))

const HostSession = Schema.Struct({
  pid: Pid,
  sessionId: SessionId,
  cwd: Schema.String,
  startedAt: Instant,
  procStart: optionalText,
  entrypoint: optionalText,
  /** `session:@window.%pane` */
  tmux: optionalText,
  name: optionalText,
  /** `user` after `/rename`. Otherwise the host makes the name from the folder that it started in. */
  nameSource: optionalText,
  status: optionalText,
  waitingFor: optionalText,
  statusUpdatedAt: Schema.optional(Instant),
})
export type HostSession = typeof HostSession.Type

export const folder = ({ claude }: Folders): string => `${claude}/sessions`

export const path = (folders: Folders, pid: number): string => `${folder(folders)}/${pid}.json`

/** The folder also holds secret keys, which must never be read. */
export const isFileName = (name: string): boolean => /^\d+\.json$/.test(name)

export const decode = (text: string): HostSession | undefined => Json.decode(HostSession, text)

export const status = ({ status, waitingFor }: HostSession): Status => {
  if (status === "busy") return "working"
  // With `shell`, only a background shell runs. That may be a server, which never ends.
  if (status === "idle" || status === "shell") return "idle"
  // A menu that the user opened needs no attention, and hides what goes on behind it.
  if (status !== "waiting" || waitingFor === "dialog open") return "unknown"
  return waitingFor === "input needed" ? "waiting-answer" : "waiting-permission"
}

export const since = (host: HostSession): number => host.statusUpdatedAt ?? host.startedAt
