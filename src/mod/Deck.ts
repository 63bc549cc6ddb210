import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type { DeckApi } from "../../plugin/contract/Deck.ts"
import * as Permission from "../programs/deck/Permission.ts"
import type { Runtime } from "./Runtime.ts"

const aborted = (signal: AbortSignal): Effect.Effect<undefined> =>
  Effect.sleep(100).pipe(Effect.repeat({ until: () => signal.aborted }), Effect.as(undefined))

export const make = ({ later }: Runtime): DeckApi => ({
  // Outside the hook, and not woken by its signal: after Esc, the host refuses what that hook asks of it.
  decide: (call, signal) =>
    new Promise((resolve) =>
      later(
        Effect.raceFirst(Permission.decide(call), aborted(signal)).pipe(
          Effect.onExit((exit) => Effect.sync(() => resolve(Exit.isSuccess(exit) ? exit.value : undefined))),
        ),
      ),
    ),
})
