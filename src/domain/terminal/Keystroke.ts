/** Which key answers Claude Code's permission dialog, and when it is safe to send. */
import type { Answer } from "../approvals/Answer.ts"
import type { Variables } from "../base/System.ts"
import * as SessionFile from "../claude/SessionFile.ts"
import * as Request from "../sessions/Request.ts"
import type { Server } from "./Tmux.ts"

/** Claude Code ignores a key that arrives this soon after a dialog appears. */
const IGNORED_MS = 600

/** Never `n`, Enter or another digit: `n` then Enter approves, and the other digits grant lasting rights. */
export const of = (request: Request.Request, { _tag }: Answer): "1" | "Escape" | undefined =>
  Request.kind(request) === "permission"
    ? ({ Allow: "1", Deny: "Escape", Choose: undefined } as const)[_tag]
    : undefined

/** Whether the session shows a permission dialog that takes keys. */
export const isReady = (request: Request.Request, host: SessionFile.SessionFile | undefined, now: number): boolean =>
  host?.sessionId === request.session &&
  host.status === "waiting" &&
  host.waitingFor === "permission prompt" &&
  now - SessionFile.since(host) >= IGNORED_MS

export const PANE_FORMAT = "#{pid} #{pane_tty} #{pane_in_mode} #{pane_synchronized}"

/** What `PANE_FORMAT` prints for the recorded server and tty, outside copy mode and without synchronized panes. */
export const expectedPane = (server: Server, { tty }: Variables): string => `${server.pid} ${tty} 0 0`
