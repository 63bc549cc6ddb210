/** Puts a session's start, prompts, turns and end in the history. */
import * as Effect from "effect/Effect"
import * as PromptText from "../../domain/claude/PromptText.ts"
import type { SessionEvent } from "../../domain/claude/Protocol.ts"
import type { Event } from "../../domain/sessions/History.ts"
import { INTERRUPTED } from "../../domain/sessions/HistoryFile.ts"
import * as OneLine from "../../domain/sessions/OneLine.ts"
import type { Listener } from "./Features.ts"
import * as HistoryLog from "./HistoryLog.ts"

const STARTS: Readonly<Record<string, string>> = {
  resume: "The session was resumed.",
  fork: "The session was forked from another.",
  clear: "The session started with a cleared conversation.",
}

const describe = (event: SessionEvent): Pick<Event, "kind" | "summary"> | undefined => {
  switch (event._tag) {
    case "Started":
      if (event.source === "compact") return undefined
      return { kind: "started", summary: STARTS[event.source] ?? "The session started." }
    case "Prompted": {
      const typed = PromptText.ofOwner(event.text, event.origin)
      return typed === undefined ? undefined : { kind: "prompt", summary: OneLine.start(typed) }
    }
    case "TurnEnded":
      if (event.outcome === "interrupted") return { kind: "turn", summary: INTERRUPTED }
      return event.outcome === "failed"
        ? { kind: "failed", summary: OneLine.start(event.failure ?? "") || "The turn failed." }
        : { kind: "turn", summary: OneLine.end(event.reply ?? "") || "The turn ended." }
    case "Ended":
      return {
        kind: "ended",
        summary: event.reason === "clear" ? "The conversation was cleared." : "The session ended.",
      }
    default:
      return undefined
  }
}

export const observe: Listener = (event) => {
  const happening = describe(event)
  return happening === undefined ? Effect.void : HistoryLog.recordOwn(happening)
}
