/** `/handoff`: writes a brief, and nothing else. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Text from "../../domain/base/Text.ts"
import * as Time from "../../domain/base/Time.ts"
import * as HandoffMessages from "../../domain/handoff/HandoffMessages.ts"
import * as HandoffProgress from "../../domain/handoff/HandoffProgress.ts"
import * as SlashCommand from "../../domain/handoff/SlashCommand.ts"
import * as Notice from "../../domain/sessions/Notice.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import type { Listener } from "../sessions/Features.ts"
import * as Notices from "../sessions/Notices.ts"
import * as Capture from "./Capture.ts"
import * as CaptureInCli from "./CaptureInCli.ts"
import * as HandoffSession from "./HandoffSession.ts"

/** For the engine. It counts as a turn, since its brief supersedes one that an automatic handoff may hold. */
export const inSession = Effect.fnUntraced(function* (focus: string) {
  yield* HandoffSession.countTurn
  return yield* Capture.writeOnRequest(CaptureInCli.gather, { subject: yield* HandoffSession.subject, focus })
})

// `/bypass-handoff`: the notice in the status line is the bypass.

/** Gives what to tell the user. */
export const bypass = Effect.fnUntraced(function* (args: string) {
  const language = yield* Settings.language
  const now = yield* Clock.currentTimeMillis
  const typed = Shield.mask(args, language)
  const wish = SlashCommand.bypass(typed)
  const until = (yield* Notices.current).get(Notice.BYPASS)?.until
  switch (wish._tag) {
    case "For": {
      const reason = wish.reason && ` (${Text.clip(wish.reason, 24)})`
      const text = HandoffMessages.bypassLabel[language] + reason
      yield* HandoffSession.show(undefined)
      yield* Notices.post(Notice.BYPASS, { slot: "handoff", text, until: now + wish.ms, countsDown: true })
      return HandoffMessages.bypassed[language](Time.span(wish.ms))
    }
    case "Off":
      yield* Notices.post(Notice.BYPASS, undefined)
      return (until === undefined ? HandoffMessages.notBypassed : HandoffMessages.bypassEnded)[language]
    case "Show":
      return until === undefined
        ? HandoffMessages.notBypassed[language]
        : HandoffMessages.bypassed[language](Time.span(until - now))
    case "Wrong":
      return HandoffMessages.wrongDuration[language](Text.clip(Text.plain(typed), 40))
  }
})

// The slash commands where there is no mod. The hook does the work, and the skill has the model pass its answer on.

/** The host gives a prompt's hook 30 seconds. */
const CHECKS = 80
const CHECK_MS = 250
const LONGEST_FOCUS = 8000

const handoff = Effect.fnUntraced(
  function* (focus: string) {
    const masked = Text.clip(Text.plain(Shield.mask(focus, yield* Settings.language)), LONGEST_FOCUS)
    yield* Session.update(HandoffProgress.captureDocument, () => ({ text: null }))
    yield* CaptureInCli.capture(
      yield* HandoffSession.subject,
      "manual",
      ...(masked === "" ? [] : [`--focus=${masked}`]),
    )
    for (let check = 0; check < CHECKS; check++) {
      yield* Effect.sleep(CHECK_MS)
      const report = yield* Session.read(HandoffProgress.captureDocument)
      if (report?.text) return report.text
    }
    return yield* Settings.say(HandoffMessages.stillWriting)
  },
  Effect.catch(({ message }) => Effect.map(Settings.say(HandoffMessages.notSaved), (say) => say(message))),
)

const answer = Effect.fnUntraced(function* ({ name, args }: SlashCommand.Typed) {
  const surface = yield* SessionUi
  const text = yield* name === "handoff" ? handoff(args) : bypass(args)
  yield* surface.toast(text)
  yield* surface.tell(`watchdeck's answer to /${name}: ${text}`)
})

export const observe: Listener = (event) => {
  const typed = event._tag === "Prompted" ? SlashCommand.parse(event.text) : undefined
  return typed === undefined ? Effect.void : answer(typed)
}
