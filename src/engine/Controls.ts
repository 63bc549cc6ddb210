/** What the owner can operate in a session: the rows above the prompt, their buttons, and the slash commands. */
import * as Effect from "effect/Effect"
import * as Ref from "effect/Ref"
import * as Time from "../domain/base/Time.ts"
import { hostId } from "../domain/claude/Identity.ts"
import * as GateSettings from "../domain/gate/GateSettings.ts"
import * as Profile from "../domain/gate/Profile.ts"
import * as ProfileChoice from "../domain/guard/ProfileChoice.ts"
import * as ProfileMessages from "../domain/guard/ProfileMessages.ts"
import { BandQuestion } from "../programs/approvals/BandQuestion.ts"
import * as OwnCli from "../programs/base/OwnCli.ts"
import * as ProfilePicker from "../programs/guard/ProfilePicker.ts"
import { CANCEL_KEY, InPlaceHandoff } from "../programs/handoff/InPlaceHandoff.ts"
import * as SlashCommands from "../programs/handoff/SlashCommands.ts"
import * as UndoCommand from "../programs/snapshots/UndoCommand.ts"
import { Display } from "../programs/status-line/Display.ts"
import type { Bridge } from "../services/Bridge.ts"
import type { InSession } from "../services/Core.ts"
import type { Handlers } from "../services/engine/Connection.ts"
import type { Environment } from "../services/Environment.ts"
import type { Files } from "../services/Files.ts"
import type { Git } from "../services/Git.ts"
import type { ModelCalls } from "../services/ModelCalls.ts"
import type { Processes } from "../services/Processes.ts"
import * as Session from "../services/Session.ts"
import { SessionUi } from "../services/SessionUi.ts"
import * as Settings from "../services/Settings.ts"
import type { State } from "../services/State.ts"

type Controls = Pick<Handlers<InSession | Bridge | ModelCalls>, "band" | "press" | "command" | "profileName">

/** `/watchdeck` and `/watchdeck install`. */
const runCli = Effect.fnUntraced(
  function* (args: string) {
    const { id, project } = yield* Session.identity
    const { stdout, stderr } = yield* OwnCli.run([args.toLowerCase() === "install" ? "install" : "doctor"], {
      cwd: project,
      env: { CLAUDE_CODE_SESSION_ID: hostId(id), NO_COLOR: "1", FORCE_COLOR: "0" },
      timeoutMs: 2 * Time.MINUTE,
    })
    return `\n${stdout}${stderr}`.trimEnd()
  },
  Effect.catch(({ message }) => Effect.succeed(message)),
)

export const make = Effect.gen(function* () {
  const [question, display, inPlace] = [yield* BandQuestion, yield* Display, yield* InPlaceHandoff]
  const [ui, scope] = [yield* SessionUi, yield* Effect.scope]
  /** Whether `/profile` has brought the buttons back. */
  const isOfferRecalled = yield* Ref.make(false)
  const recallOffer = (isWanted: boolean) => Effect.andThen(Ref.set(isOfferRecalled, isWanted), ui.redraw)
  const chooseProfile = (word: string) => Effect.andThen(recallOffer(false), ProfilePicker.choose(word))

  const offer = Effect.gen(function* () {
    const isRecalled = yield* Ref.get(isOfferRecalled)
    return isRecalled || (yield* ProfilePicker.isNewUser) ? [yield* ProfilePicker.row(isRecalled)] : []
  })

  const handoff = Effect.fnUntraced(function* (focus: string) {
    const { text, verify } = yield* SlashCommands.inSession(focus)
    yield* Effect.forkIn(verify, scope)
    return text
  }, Effect.ensuring(ui.redraw))

  const run = (
    name: string,
    args: string,
  ): Effect.Effect<
    string,
    never,
    | Environment
    | Files
    | Git
    | Processes
    | Session.Session
    | SessionUi
    | Settings.Settings
    | State
    | Bridge
    | ModelCalls
  > => {
    if (name === "handoff") return handoff(args)
    if (name === "undo") return UndoCommand.run(args)
    if (name === "bypass-handoff") return Effect.tap(SlashCommands.bypass(args.trim()), ui.redraw)
    return name === "profile" ? Effect.andThen(recallOffer(true), ProfilePicker.explain) : runCli(args.trim())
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
      if (key === ProfileChoice.CLOSE_KEY) return recallOffer(false)
      const isProfile = Profile.ALL.some((profile) => profile === key)
      return isProfile ? chooseProfile(key) : question.press(key)
    },
    command: ({ name, args }) =>
      name === "profile" && args.trim() !== ""
        ? chooseProfile(args)
        : Effect.map(run(name, args), (text) => ({ text })),
    profileName: () =>
      Effect.zipWith(
        Settings.say(ProfileMessages.name),
        Settings.get(GateSettings.profile),
        (names, profile) => names[profile],
      ),
  }
  return controls
})
