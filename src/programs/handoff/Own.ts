/** This session, as handoffs see it and speak to it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Choice from "../../domain/handoff/Choice.ts"
import type { Subject } from "../../domain/handoff/Material.ts"
import * as Turns from "../../domain/handoff/Turns.ts"
import type { Notice } from "../../domain/session/Notice.ts"
import * as Time from "../../domain/text/Time.ts"
import * as Session from "../../services/Session.ts"
import * as OwnBeacon from "../beacon/Own.ts"
import * as Notices from "../session/Notices.ts"

const WARNING_MS = 5 * Time.MINUTE

export const subject: Effect.Effect<Subject, never, Session.Session> = Effect.gen(function* () {
  const { id, project, cwd, transcript } = yield* Session.identity
  const own = yield* OwnBeacon.read
  return {
    session: id,
    project,
    cwd,
    transcript: transcript || undefined,
    terminal: own ? Choice.terminalOf(own) : null,
  }
})

/** Work that outlives its session must not bring the session's folder back. */
export const whileAlive = <R>(work: Effect.Effect<void, never, R>): Effect.Effect<void, never, R | Session.Session> =>
  Effect.flatMap(OwnBeacon.read, (own) => (own === undefined ? Effect.void : work))

/** In the status line's handoff segment. */
export const show = (notice: Omit<Notice, "slot"> | undefined): Effect.Effect<void, never, Session.Session> =>
  whileAlive(Notices.post("handoff", notice && { ...notice, slot: "handoff" }))

/** In the band above the prompt. */
export const warn = (text: string): Effect.Effect<void, never, Session.Session> =>
  Effect.flatMap(Clock.currentTimeMillis, (now) =>
    whileAlive(Notices.post("handoff-failure", { slot: "warning", text, until: now + WARNING_MS })),
  )

export const countTurn: Effect.Effect<void, never, Session.Session> = Effect.flatMap(Session.identity, ({ project }) =>
  Session.update(Turns.document, (turns) => ({ count: (turns?.count ?? 0) + 1, project })),
)
