/** The slash commands where there is no mod. The hook does the work, and the skill has the model pass its answer on. */
import * as Effect from "effect/Effect"
import * as Report from "../../domain/handoff/Report.ts"
import * as Slash from "../../domain/handoff/Slash.ts"
import * as Say from "../../domain/messages/Handoff.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import * as Text from "../../domain/text/Text.ts"
import * as Config from "../../services/Config.ts"
import * as Session from "../../services/Session.ts"
import { Surface } from "../../services/Surface.ts"
import type { Listener } from "../session/Listener.ts"
import * as Bypass from "./Bypass.ts"
import * as Delegate from "./Delegate.ts"
import * as Own from "./Own.ts"

/** The host gives a prompt's hook 30 seconds. */
const CHECKS = 80
const CHECK_MS = 250
const LONGEST_FOCUS = 8000

const handoff = Effect.fnUntraced(
  function* (focus: string) {
    const masked = Text.clip(Text.plain(Shield.mask(focus, yield* Config.language)), LONGEST_FOCUS)
    yield* Session.update(Report.document, () => ({ text: null }))
    yield* Delegate.capture(yield* Own.subject, "manual", ...(masked === "" ? [] : [`--focus=${masked}`]))
    for (let check = 0; check < CHECKS; check++) {
      yield* Effect.sleep(CHECK_MS)
      const report = yield* Session.read(Report.document)
      if (report?.text) return report.text
    }
    return yield* Config.say(Say.stillWriting)
  },
  Effect.catch(({ message }) => Effect.map(Config.say(Say.notSaved), (say) => say(message))),
)

const answer = Effect.fnUntraced(function* ({ name, args }: Slash.Typed) {
  const surface = yield* Surface
  const text = yield* name === "handoff" ? handoff(args) : Bypass.run(args)
  yield* surface.toast(text)
  yield* surface.tell(`watchdeck's answer to /${name}: ${text}`)
})

export const observe: Listener = (event) => {
  const typed = event._tag === "Prompted" ? Slash.parse(event.text) : undefined
  return typed === undefined ? Effect.void : answer(typed)
}
