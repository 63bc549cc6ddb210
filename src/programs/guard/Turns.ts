/** One held call is asked about at a time. Else a first question would hide another call's second until that expires. */
import * as Effect from "effect/Effect"
import { Processes } from "../../services/Processes.ts"

export type InTurn = <A, R>(asking: Effect.Effect<A, never, R>) => Effect.Effect<A, never, R | Processes>

/** Waiting on a semaphore or a timer would spend the hook's time; waiting on a child process does not. */
const pause = Processes.use((processes) => processes.run(["sleep", "0.2"])).pipe(Effect.catch(() => Effect.sleep(200)))

export const make = (): InTurn => {
  const queue = new Set<symbol>()
  const isFirst = (ticket: symbol): boolean => queue.values().next().value === ticket
  return (asking) =>
    Effect.acquireUseRelease(
      Effect.sync(() => {
        const ticket = Symbol()
        queue.add(ticket)
        return ticket
      }),
      Effect.fnUntraced(function* (ticket) {
        while (!isFirst(ticket)) yield* pause
        return yield* asking
      }),
      (ticket) => Effect.sync(() => queue.delete(ticket)),
    )
}
