/** The history of several machines, as one. */
import * as Effect from "effect/Effect"
import * as CallMessages from "../../domain/machines/CallMessages.ts"
import * as ClockOffset from "../../domain/machines/ClockOffset.ts"
import * as Operations from "../../domain/machines/Operations.ts"
import * as Pacing from "../../domain/machines/Pacing.ts"
import * as Remote from "../../domain/machines/Remote.ts"
import { Kind } from "../../domain/sessions/History.ts"
import type { History } from "../sessions/History.ts"
import type { Link } from "./Link.ts"
import type { Machines } from "./Machines.ts"

/** From each machine, so that they fit into one message. */
const MOST_EVENTS = 10_000

/** `onProblem` is told of each machine whose part is missing or incomplete. */
export const beside = (
  here: History["Service"],
  machines: Machines["Service"],
  links: Effect.Effect<ReadonlyArray<Link>>,
  onProblem: (message: string) => Effect.Effect<void>,
): History["Service"] => ({
  since: Effect.fnUntraced(function* (time, most, kinds) {
    const wanted = { most: Math.min(most ?? MOST_EVENTS, MOST_EVENTS), kinds: kinds ?? Kind.literals }
    const input = (offsetMs: number) => ({ ...wanted, since: ClockOffset.toThere(time, offsetMs) })
    const ask = ({ machine: { name }, view }: Link) =>
      machines.call(name, Operations.history, input).pipe(
        Effect.timeout(Pacing.COMMAND_MS),
        Effect.tap(({ output }) =>
          output.events.length < MOST_EVENTS ? Effect.void : onProblem(CallMessages.newestOnly(name, MOST_EVENTS)),
        ),
        Effect.map(({ output, offsetMs }) => [Remote.report(output, name, offsetMs)]),
        Effect.catch((error) => {
          const isRefusal = error._tag === "CallError" && view().link.state === "connected"
          return Effect.as(onProblem(isRefusal ? error.message : CallMessages.unreachable(view().link)), [])
        }),
      )
    const local = yield* here.since(time, most, kinds)
    const others = (yield* Effect.forEach(yield* links, ask, { concurrency: "unbounded" })).flat()
    return others.length === 0 ? local : Remote.joinReports([local, ...others], most)
  }),
})
