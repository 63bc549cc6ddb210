/** When a request's dialog has closed. The host tells no hook that its owner answered. */
import * as HostSession from "./HostSession.ts"
import type { Request } from "./Request.ts"

export const isOver = (request: Request, host: HostSession.HostSession | undefined): boolean =>
  host !== undefined && host.status !== "waiting" && HostSession.since(host) > request.askedAt
