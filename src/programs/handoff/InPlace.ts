/** The mod as a driver of the autonomous handoff: it clears the conversation, and no process ends. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { CarryHost, Countdown } from "../../../plugin/contract/Carry.ts"
import * as Say from "../../domain/messages/Handoff.ts"
import * as Config from "../../services/Config.ts"
import { Surface } from "../../services/Surface.ts"
import * as Delegate from "./Delegate.ts"
import type { Driver } from "./Pilot.ts"

/** What the band and the driver share. */
export interface Band {
  countdown: Countdown | undefined
  touchedAt: number
}

export const touch = (band: Band): Effect.Effect<void> =>
  Effect.map(Clock.currentTimeMillis, (now) => void (band.touchedAt = now))

const attempt = <A>(call: () => Promise<A>) =>
  Effect.tryPromise({ try: call, catch: (error) => ({ message: String(error) }) })

export const driver = (host: CarryHost, band: Band): Driver<Surface | Config.Config> => ({
  gather: Delegate.gather,
  fork: (work) => Effect.forkDetach(work),
  glance: Effect.gen(function* () {
    // A prompt that is half typed is meant for this conversation.
    if ((yield* attempt(host.draft)) !== "") yield* touch(band)
    return { isBusy: !(yield* attempt(host.isIdle)), touchedAt: band.touchedAt }
  }).pipe(Effect.orElseSucceed(() => ({ isBusy: true, touchedAt: band.touchedAt }))),
  countdown: Effect.fnUntraced(function* (line) {
    const surface = yield* Surface
    // The band can be folded away, or taken by a question.
    if (band.countdown === undefined && line !== undefined) yield* surface.toast(line)
    band.countdown = line === undefined ? undefined : { line, cancelLabel: yield* Config.say(Say.cancel) }
    yield* surface.redraw
  }),
  say: (line) => Surface.use((surface) => surface.toast(line)),
  switchOver: (prompt) =>
    Effect.flatMap(attempt(host.clear), (refusal) =>
      refusal === undefined ? Effect.asVoid(attempt(() => host.submit(prompt))) : Effect.fail({ message: refusal }),
    ),
})
