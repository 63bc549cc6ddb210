import * as HandoffKey from "../hud/HandoffKey.ts"
import * as Say from "../messages/Handoff.ts"
import type { Language } from "../messages/Phrase.ts"
import type { Notice } from "../session/Notice.ts"
import type { Phase } from "./Autopilot.ts"

export const key = ({ _tag }: Phase): HandoffKey.HandoffKey =>
  _tag === "Cancelled" ? HandoffKey.OTHER : HandoffKey.UNDER_WAY

/** What the status line says of an autonomous handoff. */
export const notice = (phase: Phase, language: Language): Omit<Notice, "slot"> | undefined => {
  switch (phase._tag) {
    case "Capturing":
      return { text: Say.writing[language], until: phase.until }
    case "Verifying":
    case "Settling":
      return { text: Say.ready[language] }
    case "CountingDown":
      return { text: Say.countdown[language], until: phase.until, countsDown: true }
    case "Cancelled":
      return { text: Say.bypassLabel[language], until: phase.until, countsDown: true }
    case "Watching":
    case "Switching":
      return undefined
  }
}
