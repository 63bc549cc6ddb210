import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Checked, GuardApi, SaveProfile } from "../../plugin/contract/Guard.ts"
import type { Call } from "../../plugin/contract/Session.ts"
import * as Questions from "../domain/guard/Questions.ts"
import * as Ruling from "../domain/guard/Ruling.ts"
import * as ToolInput from "../domain/guard/ToolInput.ts"
import * as Say from "../domain/messages/Profile.ts"
import * as General from "../domain/settings/General.ts"
import * as Check from "../programs/guard/Check.ts"
import * as Hold from "../programs/guard/Hold.ts"
import * as ProfileOffer from "../programs/guard/ProfileOffer.ts"
import * as Turns from "../programs/guard/Turns.ts"
import * as Redact from "../programs/shield/Redact.ts"
import * as Config from "../services/Config.ts"
import { Surface } from "../services/Surface.ts"
import type { Runtime } from "./Runtime.ts"

const saveWith = (save: SaveProfile) => (profile: string) =>
  Effect.flatMap(Effect.tryPromise({ try: () => save(profile), catch: String }), (reason) =>
    reason === undefined ? Effect.void : Effect.fail(reason),
  )

export const make = ({ run, later, listeners }: Runtime): GuardApi => {
  /** Rulings between the host's two steps, by call id. */
  const checked = new Map<string, { readonly subject: string; readonly ruling: Ruling.Ruling; readonly at: number }>()
  const inTurn = Turns.make()
  let isRecalled = false

  // A call that the host went on to deny never comes back for its ruling.
  listeners.push((event) => Effect.sync(() => (event._tag === "TurnEnded" ? checked.clear() : undefined)))

  const check = Effect.fnUntraced(function* (call: Call) {
    const ruling = yield* Check.rule(call)
    const reason = yield* Check.refusal(call, ruling)
    if (reason !== undefined) return { _tag: "Refused", reason } satisfies Checked
    const subject = ToolInput.subject(call)
    checked.set(call.id, { subject, ruling, at: yield* Clock.currentTimeMillis })
    return { _tag: "Passed", asksInFull: Questions.coverWhole(call.tool, subject, ruling) } satisfies Checked
  })

  const hold = Effect.fnUntraced(function* (call: Call) {
    const earlier = checked.get(call.id)
    checked.delete(call.id)
    // Whoever answered the host's dialog may have changed the call.
    const stands =
      earlier?.subject === ToolInput.subject(call) &&
      Ruling.stillStands(earlier.ruling, (yield* Clock.currentTimeMillis) - earlier.at)
    const ruling = stands ? earlier.ruling : yield* Check.rule(call)
    return yield* Ruling.asks(ruling) ? inTurn(Hold.hold(call, ruling)) : Hold.hold(call, ruling)
  })

  const recall = (wanted: boolean) =>
    Surface.use((surface) => {
      isRecalled = wanted
      return surface.redraw
    })

  return {
    check: (call) => run(check(call)),
    hold: (call, signal) => run(hold(call), signal),
    shield: (content) => run(Redact.result(content)),
    offer: () =>
      run(
        Effect.flatMap(ProfileOffer.isNewUser, (isNew) =>
          isNew || isRecalled ? ProfileOffer.buttons(isRecalled) : Effect.undefined,
        ),
      ),
    closeOffer: () => later(recall(false)),
    chooseProfile: (profile, save) => run(Effect.andThen(recall(false), ProfileOffer.choose(profile, saveWith(save)))),
    explainProfile: () => run(Effect.andThen(recall(true), ProfileOffer.explain)),
    labels: () =>
      run(
        Effect.all({
          command: Config.say(Say.commandAbout),
          profile: Effect.zipWith(
            Config.say(Say.name),
            Config.get(General.profile),
            (names, profile) => names[profile],
          ),
        }),
      ),
  }
}
