/** A capture in a process of its own, which a hook has started. */
import * as Effect from "effect/Effect"
import * as Report from "../../domain/handoff/Report.ts"
import * as Session from "../../services/Session.ts"
import * as Capture from "./Capture.ts"
import * as Gather from "./Gather.ts"
import * as Journal from "./Journal.ts"
import * as Manual from "./Manual.ts"
import * as Own from "./Own.ts"

const manual = Effect.fnUntraced(function* (order: Capture.Order) {
  const { text, verify } = yield* Manual.write(Gather.gather, order)
  yield* Own.whileAlive(Session.update(Report.document, () => ({ text })))
  yield* verify
})

export const capture = Effect.fnUntraced(function* (order: Capture.Order) {
  const { session: id, cwd, project, transcript } = order.subject
  if (order.kind === "manual")
    return yield* Effect.provide(
      manual(order),
      Session.layerOnDisk({ id, cwd, project, transcript, driver: "classic" }),
    )
  yield* Effect.catch(Capture.write(Gather.gather, order), ({ message }) =>
    Journal.log("failed", { session: id, kind: order.kind, cause: message }),
  )
})
