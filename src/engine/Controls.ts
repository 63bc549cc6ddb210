/** What the owner can operate in a session: the rows above the prompt, their buttons, and the slash commands. */
import * as Effect from "effect/Effect"
import * as Ref from "effect/Ref"
import * as Profile from "../domain/gate/Profile.ts"
import * as Offer from "../domain/guard/Offer.ts"
import * as Say from "../domain/messages/Profile.ts"
import { hostId } from "../domain/session/Identity.ts"
import * as General from "../domain/settings/General.ts"
import * as Time from "../domain/text/Time.ts"
import { BandQuestion } from "../programs/deck/BandQuestion.ts"
import * as ProfileOffer from "../programs/guard/ProfileOffer.ts"
import * as Bypass from "../programs/handoff/Bypass.ts"
import { CANCEL_KEY, InPlace } from "../programs/handoff/InPlace.ts"
import * as Manual from "../programs/handoff/Manual.ts"
import { Display } from "../programs/hud/Display.ts"
import * as Cli from "../programs/session/Cli.ts"
import type { Bridge } from "../services/Bridge.ts"
import * as Config from "../services/Config.ts"
import type { InSession } from "../services/Core.ts"
import type { Handlers } from "../services/engine/Connection.ts"
import type { Model } from "../services/Model.ts"
import * as Session from "../services/Session.ts"
import { Surface } from "../services/Surface.ts"

type Controls = Pick<Handlers<InSession | Bridge | Model>, "band" | "press" | "command" | "profileName">

/** `/watchdeck` and `/watchdeck install`. */
const runCli = Effect.fnUntraced(
  function* (args: string) {
    const { id, project } = yield* Session.identity
    const { stdout, stderr } = yield* Cli.run([args.toLowerCase() === "install" ? "install" : "doctor"], {
      cwd: project,
      env: { CLAUDE_CODE_SESSION_ID: hostId(id), NO_COLOR: "1", FORCE_COLOR: "0" },
      timeoutMs: 2 * Time.MINUTE,
    })
    return `\n${stdout}${stderr}`.trimEnd()
  },
  Effect.catch(({ message }) => Effect.succeed(message)),
)

export const make = Effect.gen(function* () {
  const [question, display, inPlace] = [yield* BandQuestion, yield* Display, yield* InPlace]
  const [surface, scope] = [yield* Surface, yield* Effect.scope]
  /** Whether `/profile` has brought the buttons back. */
  const isOfferRecalled = yield* Ref.make(false)
  const recallOffer = (isWanted: boolean) => Effect.andThen(Ref.set(isOfferRecalled, isWanted), surface.redraw)
  const chooseProfile = (word: string) => Effect.andThen(recallOffer(false), ProfileOffer.choose(word))

  const offer = Effect.gen(function* () {
    const isRecalled = yield* Ref.get(isOfferRecalled)
    return isRecalled || (yield* ProfileOffer.isNewUser) ? [yield* ProfileOffer.row(isRecalled)] : []
  })

  const handoff = Effect.fnUntraced(function* (focus: string) {
    const { text, verify } = yield* Manual.inSession(focus)
    yield* Effect.forkIn(verify, scope)
    return text
  }, Effect.ensuring(surface.redraw))

  const run = (name: string, args: string): Effect.Effect<string, never, InSession | Model> => {
    if (name === "handoff") return handoff(args)
    if (name === "bypass-handoff") return Effect.tap(Bypass.run(args.trim()), surface.redraw)
    return name === "profile" ? Effect.andThen(recallOffer(true), ProfileOffer.explain) : runCli(args.trim())
  }

  const controls: Controls = {
    band: Effect.fnUntraced(function* ({ columns, hasSurvey }) {
      const [asking, countdown] = [yield* question.rows, yield* inPlace.rows]
      if (asking.length > 0) return { above: asking, below: [], isQuestion: true }
      if (hasSurvey) return { above: [], below: countdown, isQuestion: false }
      return { above: yield* display.warnings(columns), below: [...countdown, ...(yield* offer)], isQuestion: false }
    }),
    press: (key) => {
      if (key === CANCEL_KEY) return inPlace.cancel
      if (key === Offer.CLOSE_KEY) return recallOffer(false)
      const isProfile = Profile.ALL.some((profile) => profile === key)
      return isProfile ? chooseProfile(key) : question.press(key)
    },
    command: ({ name, args }) =>
      name === "profile" && args.trim() !== ""
        ? chooseProfile(args)
        : Effect.map(run(name, args), (text) => ({ text })),
    profileName: () =>
      Effect.zipWith(Config.say(Say.name), Config.get(General.profile), (names, profile) => names[profile]),
  }
  return controls
})
