/** `/bypass-handoff`: the notice in the status line is the bypass. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Slash from "../../domain/handoff/Slash.ts"
import * as Say from "../../domain/messages/Handoff.ts"
import * as Notice from "../../domain/session/Notice.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import * as Text from "../../domain/text/Text.ts"
import * as Time from "../../domain/text/Time.ts"
import * as Config from "../../services/Config.ts"
import * as Notices from "../session/Notices.ts"
import * as Own from "./Own.ts"

/** Gives what to tell the user. */
export const run = Effect.fnUntraced(function* (args: string) {
  const language = yield* Config.language
  const now = yield* Clock.currentTimeMillis
  const typed = Shield.mask(args, language)
  const wish = Slash.bypass(typed)
  const until = (yield* Notices.current).get(Notice.BYPASS)?.until
  switch (wish._tag) {
    case "For": {
      const reason = wish.reason && ` (${Text.clip(wish.reason, 24)})`
      const text = Say.bypassLabel[language] + reason
      yield* Own.show(undefined)
      yield* Notices.post(Notice.BYPASS, { slot: "handoff", text, until: now + wish.ms, countsDown: true })
      return Say.bypassed[language](Time.span(wish.ms))
    }
    case "Off":
      yield* Notices.post(Notice.BYPASS, undefined)
      return (until === undefined ? Say.notBypassed : Say.bypassEnded)[language]
    case "Show":
      return until === undefined ? Say.notBypassed[language] : Say.bypassed[language](Time.span(until - now))
    case "Wrong":
      return Say.wrongDuration[language](Text.clip(Text.plain(typed), 40))
  }
})
