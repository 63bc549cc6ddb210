/** Which key answers the host's dialog, and when it is safe to send. */
import type { Answer } from "../approvals/Answer.ts"
import type { Variables } from "../base/System.ts"
import * as SessionFile from "../claude/SessionFile.ts"
import * as Request from "../sessions/Request.ts"
import type { Server } from "./Tmux.ts"

/** The host drops a key that arrives in the instant a dialog appears. */
const DEAF_MS = 600

/** Never `n`, Enter or another digit: `n` then Enter approves, and the other digits grant lasting rights. */
export const of = (request: Request.Request, { _tag }: Answer): "1" | "Escape" | undefined =>
  Request.kind(request) !== "permission" || _tag === "Choose" ? undefined : _tag === "Allow" ? "1" : "Escape"

/** Whether the session shows a permission dialog that takes keys. */
export const isReady = (request: Request.Request, host: SessionFile.SessionFile | undefined, now: number): boolean =>
  host?.sessionId === request.session &&
  host.status === "waiting" &&
  host.waitingFor === "permission prompt" &&
  now - SessionFile.since(host) >= DEAF_MS

export const PANE_FORMAT = "#{pid} #{pane_tty} #{pane_in_mode} #{pane_synchronized}"

/** The same server and terminal, not scrolled back in copy mode, and not passing keys on to its neighbours. */
export const expectedPane = (server: Server, { tty }: Variables): string => `${server.pid} ${tty} 0 0`
