/** The wording of an alert about a session. A deck and the session itself both use it. */
import * as Headline from "../approvals/Headline.ts"
import * as OneLine from "../sessions/OneLine.ts"
import type { Request } from "../sessions/Request.ts"
import type { Row } from "../sessions/SessionList.ts"
import type { Alert, Kind } from "./Alert.ts"

export type SessionKind = Exclude<Kind, "budget">

type Session = Pick<Row, "id" | "driver" | "since" | "cwd" | "branch" | "task" | "lastReply" | "failure">

const TITLES: Readonly<Record<SessionKind, string>> = {
  permission: "needs permission",
  question: "has a question",
  failed: "failed",
  lost: "was lost",
  finished: "has finished",
}

const bodyOf = ({ lastReply = "", failure = "", task = "", branch, cwd }: Session, kind: SessionKind): string => {
  const said = kind === "finished" ? OneLine.end(lastReply) : OneLine.start(kind === "failed" ? failure : task)
  return said || OneLine.start(branch ?? cwd)
}

/** `label` is the session's name. */
export const of = (session: Session, label: string, kind: SessionKind, request?: Request): Alert => ({
  key: request === undefined ? `${session.id} ${kind} ${session.since}` : `${session.id} ${request.id}`,
  kind,
  session: session.id,
  isUnguarded: session.driver === "unguarded",
  request: request?.id,
  title: `${OneLine.start(label)} ${TITLES[kind]}`,
  body: request === undefined ? bodyOf(session, kind) : Headline.of(request),
})
