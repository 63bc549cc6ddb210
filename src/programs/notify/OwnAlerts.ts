/** A session announces its own events to `notifyCommand`, so that needs no deck. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Time from "../../domain/base/Time.ts"
import { GRACE_MS } from "../../domain/notify/AlertTracker.ts"
import * as NotifySettings from "../../domain/notify/NotifySettings.ts"
import * as SessionAlert from "../../domain/notify/SessionAlert.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as HistoryFile from "../../domain/sessions/HistoryFile.ts"
import * as Request from "../../domain/sessions/Request.ts"
import * as Turn from "../../domain/sessions/Turn.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import type { Listener } from "../sessions/Features.ts"
import * as LostSessions from "../sessions/LostSessions.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as NotifyCommand from "./NotifyCommand.ts"

const announce = (beacon: Beacon.Beacon, kind: SessionAlert.SessionKind, request?: Request.Request) =>
  NotifyCommand.announce(SessionAlert.of(beacon, HistoryFile.project(beacon), kind, request))

/** Runs while the request waits, so one that is answered within the grace period is not announced. */
export const ofRequest = Effect.fnUntraced(function* (
  request: Request.Request,
): Effect.fn.Return<void, never, Core | Session.Session> {
  if (!(yield* NotifyCommand.isSet)) return
  yield* Effect.sleep(GRACE_MS)
  const beacon = yield* OwnBeacon.read
  if (beacon !== undefined)
    yield* announce(beacon, Request.waitsOn(request) === "answer" ? "question" : "permission", request)
})

/** Announces the session's end, if that has made it lost. A deck's alert about the same loss has the same key. */
export const ofLoss: Effect.Effect<void, never, Core | Session.Session> = Effect.gen(function* () {
  if (!(yield* NotifyCommand.isSet)) return
  const record = yield* LostSessions.read((yield* Session.identity).id)
  if (record?.pid === Beacon.toPid((yield* Environment).variables.CLAUDE_PID)) yield* announce(record, "lost")
})

export const observe: Listener = Effect.fnUntraced(function* (event) {
  if (!Turn.isChangedBy(event)) return
  const [beacon, now] = [yield* OwnBeacon.read, yield* Clock.currentTimeMillis]
  if (beacon === undefined) return
  const end = yield* Session.modify(Turn.document, (turn) => Turn.step(turn, event, beacon.status, now, GRACE_MS))
  if (end === undefined || !(yield* NotifyCommand.isSet)) return
  const longMs = (yield* Settings.get(NotifySettings.longTurnSeconds)) * Time.SECOND
  if (end.outcome === "finished" && end.afterMs < longMs) return
  // Esc in a dialog ends the turn as if the model had replied with nothing.
  if (event._tag === "TurnEnded" && event.outcome === "answered" && !event.reply && beacon.refusal?.why === "declined")
    return
  // The beacon has only a shortened copy of these texts.
  const said = event._tag === "TurnEnded" ? { lastReply: event.reply ?? "", failure: event.failure ?? "" } : {}
  yield* announce({ ...beacon, ...said, since: now }, end.outcome)
})
