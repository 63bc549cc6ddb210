/** What both drivers do about orders on a session's events. */
import * as Effect from "effect/Effect"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as OneLine from "../../domain/sessions/OneLine.ts"
import * as Mailbox from "../../domain/steering/Mailbox.ts"
import * as Reasons from "../../domain/steering/Reasons.ts"
import type { InSession } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import type { Listener } from "../sessions/Features.ts"
import * as HistoryLog from "../sessions/HistoryLog.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as Orders from "./Orders.ts"

export const ownPid: Effect.Effect<number | null, never, Environment> = Environment.useSync(({ variables }) =>
  Beacon.toPid(variables.CLAUDE_PID),
)

const listen = Effect.flatMap(ownPid, (pid) =>
  Session.update(Mailbox.listener, (before) => (before?.pid === pid ? before : { pid })),
)

/** A prompt belongs to its conversation, so none is carried over to the next one. */
const close = Effect.fnUntraced(function* (reason: string) {
  for (const order of yield* Orders.open((yield* Session.identity).id))
    yield* order.kind === "end"
      ? Orders.move(order, { _tag: "Done", joins: false, reply: "" })
      : Orders.abandon(order, Reasons.ofEnd(reason))
})

export const observe: Listener = Effect.fnUntraced(function* (event) {
  if (event._tag !== "Started" && event._tag !== "Prompted" && event._tag !== "Tick" && event._tag !== "Ended") return
  if (yield* SessionUi.use((ui) => ui.isAttended)) yield* event._tag === "Ended" ? close(event.reason) : listen
})

/** A prompt that joins a turn starts none, so no event would make it the task or put it in the history. */
export const noteJoined: (text: string) => Effect.Effect<void, never, InSession> = Effect.fnUntraced(function* (text) {
  yield* OwnBeacon.observe({ _tag: "Queued", text, origin: "plugin" })
  yield* HistoryLog.recordOwn({ kind: "prompt", summary: OneLine.start(text) })
})
