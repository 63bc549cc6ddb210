/** Describes the current session for a handoff, and shows the handoff's notices in it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Time from "../../domain/base/Time.ts"
import * as BriefChoice from "../../domain/handoff/BriefChoice.ts"
import * as HandoffDocuments from "../../domain/handoff/HandoffDocuments.ts"
import * as Notice from "../../domain/sessions/Notice.ts"
import * as HandoffKey from "../../domain/status-line/HandoffKey.ts"
import * as Session from "../../services/Session.ts"
import * as Notices from "../sessions/Notices.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"

const WARNING_MS = 5 * Time.MINUTE

/** The session that a brief is written for. */
export interface Subject {
  readonly session: string
  readonly project: string
  readonly cwd: string
  readonly transcript: string | undefined
  readonly terminal: string | null
}

export const subject: Effect.Effect<Subject, never, Session.Session> = Effect.gen(function* () {
  const { id, project, cwd, transcript } = yield* Session.identity
  const own = yield* OwnBeacon.read
  const terminal = own ? BriefChoice.terminalOf(own) : null
  return { session: id, project, cwd, transcript: transcript || undefined, terminal }
})

/** Skips the work once the session has ended, because a write would create its state folder again. */
export const whileAlive = <R>(work: Effect.Effect<void, never, R>): Effect.Effect<void, never, R | Session.Session> =>
  Effect.flatMap(OwnBeacon.read, (own) => (own === undefined ? Effect.void : work))

/** Replaces the notice in the status line's handoff segment. */
export const show = (
  notice: Omit<Notice.Notice, "slot"> | undefined,
  key: HandoffKey.HandoffKey = HandoffKey.OTHER,
): Effect.Effect<void, never, Session.Session> =>
  whileAlive(
    Session.update(Notice.document, (board) =>
      HandoffKey.ALL.reduce(
        (pinned, one) => Notice.pin(pinned, one, one === key ? notice && { ...notice, slot: "handoff" } : undefined),
        board,
      ),
    ),
  )

/** Shows a warning in the band above the prompt. */
export const warn = (text: string): Effect.Effect<void, never, Session.Session> =>
  Effect.flatMap(Clock.currentTimeMillis, (now) =>
    whileAlive(Notices.post("handoff-failure", { slot: "warning", text, until: now + WARNING_MS })),
  )

export const countTurn: Effect.Effect<void, never, Session.Session> = Effect.flatMap(Session.identity, ({ project }) =>
  Session.update(HandoffDocuments.turns, (turns) => ({ count: (turns?.count ?? 0) + 1, project })),
)
