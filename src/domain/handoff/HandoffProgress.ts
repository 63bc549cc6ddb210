/** How the status line shows the phase of an automatic handoff. */
import type { Language } from "../base/Phrase.ts"
import type { Notice } from "../sessions/Notice.ts"
import * as HandoffKey from "../status-line/HandoffKey.ts"
import type { Phase } from "./AutoHandoff.ts"
import * as HandoffMessages from "./HandoffMessages.ts"

export const key = ({ _tag }: Phase): HandoffKey.HandoffKey =>
  _tag === "Cancelled" ? HandoffKey.OTHER : HandoffKey.UNDER_WAY

/** The text in the status line for each phase. */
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
