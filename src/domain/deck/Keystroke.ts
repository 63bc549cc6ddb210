/** Which key answers the host's dialog, and when it is safe to send. */
import type { Variables } from "../host/Variables.ts"
import type { Server } from "../terminal/Tmux.ts"
import type { Answer } from "./Answer.ts"
import * as HostSession from "./HostSession.ts"
import * as Request from "./Request.ts"

/** The host drops a key that arrives in the instant a dialog appears. */
const DEAF_MS = 600

/** Never `n`, Enter or another digit: `n` then Enter approves, and the other digits grant lasting rights. */
export const of = (request: Request.Request, { _tag }: Answer): "1" | "Escape" | undefined =>
  Request.kind(request) !== "permission" || _tag === "Choose" ? undefined : _tag === "Allow" ? "1" : "Escape"

/** Whether the session shows a permission dialog that takes keys. */
export const isReady = (request: Request.Request, host: HostSession.HostSession | undefined, now: number): boolean =>
  host?.sessionId === request.session &&
  host.status === "waiting" &&
  host.waitingFor === "permission prompt" &&
  now - HostSession.since(host) >= DEAF_MS

export const PANE_FORMAT = "#{pid} #{pane_tty} #{pane_in_mode} #{pane_synchronized}"

/** The same server and terminal, not scrolled back in copy mode, and not passing keys on to its neighbours. */
export const expectedPane = (server: Server, { tty }: Variables): string => `${server.pid} ${tty} 0 0`
