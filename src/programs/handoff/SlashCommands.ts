/** Carries out `/handoff` and `/bypass-handoff`, for the mod and for the classic hooks. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import * as Time from "../../domain/base/Time.ts"
import * as HandoffDocuments from "../../domain/handoff/HandoffDocuments.ts"
import * as HandoffMessages from "../../domain/handoff/HandoffMessages.ts"
import * as SlashCommand from "../../domain/handoff/SlashCommand.ts"
import * as Notice from "../../domain/sessions/Notice.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import * as Bridge from "../../services/Bridge.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import type { Listener } from "../sessions/Features.ts"
import * as Notices from "../sessions/Notices.ts"
import * as CaptureInCli from "./CaptureInCli.ts"
import * as HandoffSession from "./HandoffSession.ts"
import * as ManualCapture from "./ManualCapture.ts"

/** `/handoff` with the mod. It counts as a turn, because its brief supersedes that of a pending automatic handoff. */
export const inSession = Effect.fnUntraced(function* (focus: string) {
  yield* HandoffSession.countTurn
  // The engine's view can be one tick old, and the session may have changed its folder and transcript since.
  const known = yield* Session.identity
  const told = yield* Bridge.call("session", null).pipe(Log.orElse("The session's folder may be out of date.", known))
  const [cwd, project] = [Path.normalise(told.cwd), Path.normalise(told.project)]
  const subject = yield* HandoffSession.subjectOf({ ...known, cwd, project, transcript: told.transcript })
  return yield* ManualCapture.write({ subject, focus })
}, Effect.provide(CaptureInCli.layer))

/** Returns the message for the user. The bypass has no other state than its notice in the status line. */
export const bypass = Effect.fnUntraced(function* (args: string) {
  const language = yield* Settings.language
  const now = yield* Clock.currentTimeMillis
  const typed = Shield.mask(args, language)
  const request = SlashCommand.bypass(typed)
  const until = (yield* Notices.current).get(Notice.BYPASS)?.until
  switch (request._tag) {
    case "For": {
      const reason = request.reason && ` (${Text.clip(request.reason, 24)})`
      const text = HandoffMessages.bypassLabel[language] + reason
      yield* HandoffSession.show(undefined)
      yield* Notices.post(Notice.BYPASS, { slot: "handoff", text, until: now + request.ms, countsDown: true })
      return HandoffMessages.bypassed[language](Time.span(request.ms))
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

/** 20 seconds in all, because Claude Code gives a prompt's hook 30. */
const WAIT = { schedule: Schedule.spaced(250), times: 80 }
const LONGEST_FOCUS = 8000

const handoff = Effect.fnUntraced(
  function* (focus: string) {
    const masked = Text.clip(Text.plain(Shield.mask(focus, yield* Settings.language)), LONGEST_FOCUS)
    yield* Session.update(HandoffDocuments.report, () => ({ text: null }))
    yield* CaptureInCli.capture(yield* HandoffSession.subject, "manual", ...(masked ? [`--focus=${masked}`] : []))
    const report = yield* Effect.repeat(Session.read(HandoffDocuments.report), { ...WAIT, until: (it) => !!it?.text })
    return report?.text || (yield* Settings.say(HandoffMessages.stillWriting))
  },
  Effect.catch(({ message }) => Effect.map(Settings.say(HandoffMessages.notSaved), (say) => say(message))),
)

const answer = Effect.fnUntraced(function* ({ name, args }: SlashCommand.Typed) {
  const ui = yield* SessionUi
  const text = yield* name === "handoff" ? handoff(args) : bypass(args)
  yield* ui.toast(text)
  yield* ui.tell(`watchdeck's answer to /${name}: ${text}`)
})

/** Without the mod, the prompt's hook does the work, and the command's skill has the model repeat the answer. */
export const observe: Listener = (event) => {
  const typed = event._tag === "Prompted" ? SlashCommand.parse(event.text) : undefined
  return typed === undefined ? Effect.void : answer(typed)
}
