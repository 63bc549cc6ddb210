/** Hears of each request that waits for the owner. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Request } from "../domain/sessions/Request.ts"

/** It is interrupted when the wait ends. */
type Listen<R = never> = (request: Request) => Effect.Effect<void, never, R>

export const RequestListener: Context.Reference<Listen> = Context.Reference("watchdeck/RequestListener", {
  defaultValue: (): Listen => () => Effect.void,
})

export const layer = <R>(listen: Listen<R>): Layer.Layer<never, never, R> =>
  Layer.effect(
    RequestListener,
    Effect.map(
      Effect.context<R>(),
      (context): Listen =>
        (request) =>
          Effect.provideContext(listen(request), context),
    ),
  )
