/** This session, as handoffs see it and speak to it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Time from "../../domain/base/Time.ts"
import * as BriefChoice from "../../domain/handoff/BriefChoice.ts"
import type { Subject } from "../../domain/handoff/BriefFacts.ts"
import * as HandoffProgress from "../../domain/handoff/HandoffProgress.ts"
import * as Notice from "../../domain/sessions/Notice.ts"
import * as HandoffKey from "../../domain/status-line/HandoffKey.ts"
import * as Session from "../../services/Session.ts"
import * as Notices from "../sessions/Notices.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"

const WARNING_MS = 5 * Time.MINUTE

export const subject: Effect.Effect<Subject, never, Session.Session> = Effect.gen(function* () {
  const { id, project, cwd, transcript } = yield* Session.identity
  const own = yield* OwnBeacon.read
  return {
    session: id,
    project,
    cwd,
    transcript: transcript || undefined,
    terminal: own ? BriefChoice.terminalOf(own) : null,
  }
})

/** Work that outlives its session must not bring the session's folder back. */
export const whileAlive = <R>(work: Effect.Effect<void, never, R>): Effect.Effect<void, never, R | Session.Session> =>
  Effect.flatMap(OwnBeacon.read, (own) => (own === undefined ? Effect.void : work))

/** In the status line's handoff segment, in place of what stood there. */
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

/** In the band above the prompt. */
export const warn = (text: string): Effect.Effect<void, never, Session.Session> =>
  Effect.flatMap(Clock.currentTimeMillis, (now) =>
    whileAlive(Notices.post("handoff-failure", { slot: "warning", text, until: now + WARNING_MS })),
  )

export const countTurn: Effect.Effect<void, never, Session.Session> = Effect.flatMap(Session.identity, ({ project }) =>
  Session.update(HandoffProgress.turnsDocument, (turns) => ({ count: (turns?.count ?? 0) + 1, project })),
)
