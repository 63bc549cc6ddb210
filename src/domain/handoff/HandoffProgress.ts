import * as Schema from "effect/Schema"
import type { Language } from "../base/Phrase.ts"
import type { Notice } from "../sessions/Notice.ts"
import * as SessionDocument from "../sessions/SessionDocument.ts"
import * as HandoffKey from "../status-line/HandoffKey.ts"
import type { Phase } from "./AutoHandoff.ts"
import * as HandoffMessages from "./HandoffMessages.ts"

export const key = ({ _tag }: Phase): HandoffKey.HandoffKey =>
  _tag === "Cancelled" ? HandoffKey.OTHER : HandoffKey.UNDER_WAY

/** What the status line says of an autonomous handoff. */
export const notice = (phase: Phase, language: Language): Omit<Notice, "slot"> | undefined => {
  switch (phase._tag) {
    case "Capturing":
      return { text: HandoffMessages.writing[language], until: phase.until }
    case "Verifying":
    case "Settling":
      return { text: HandoffMessages.ready[language] }
    case "CountingDown":
      return { text: HandoffMessages.countdown[language], until: phase.until, countsDown: true }
    case "Cancelled":
      return { text: HandoffMessages.bypassLabel[language], until: phase.until, countsDown: true }
    case "Watching":
    case "Switching":
      return undefined
  }
}

// How a capture that runs apart from its session tells the waiting hook what came of it.

const Report = Schema.Struct({ text: Schema.NullOr(Schema.String) })

export const captureDocument: SessionDocument.SessionDocument<typeof Report.Type> = SessionDocument.make(
  "handoff",
  Report,
)

// How a driver of the autonomous handoff can tell that a brief is out of date.

const Turns = Schema.Struct({ count: Schema.Int, project: Schema.String })

export const turnsDocument: SessionDocument.SessionDocument<typeof Turns.Type> = SessionDocument.make("turns", Turns)
