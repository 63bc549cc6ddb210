import * as Effect from "effect/Effect"
import type { GuardApi, SaveProfile } from "../../plugin/contract/Guard.ts"
import * as Say from "../domain/messages/Profile.ts"
import * as General from "../domain/settings/General.ts"
import * as ProfileOffer from "../programs/guard/ProfileOffer.ts"
import * as TwoSteps from "../programs/guard/TwoSteps.ts"
import * as Redact from "../programs/shield/Redact.ts"
import * as Config from "../services/Config.ts"
import { Surface } from "../services/Surface.ts"
import type { Runtime } from "./Runtime.ts"

const saveWith = (save: SaveProfile) => (profile: string) =>
  Effect.flatMap(Effect.tryPromise({ try: () => save(profile), catch: String }), (reason) =>
    reason === undefined ? Effect.void : Effect.fail(reason),
  )

export const make = ({ run, later, listeners }: Runtime): GuardApi => {
  const { check, hold, observe } = TwoSteps.make()
  let isRecalled = false
  listeners.push(observe)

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
