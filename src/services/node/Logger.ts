/** Effect's logger, writing to the state folder. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as References from "effect/References"

/** The writer brings the secret shield with it, so it is loaded only when there is something to write. */
const writer = Effect.promise(() => import("./LogFile.ts"))

/** Closing the layer waits for the last line. */
export const layer = (processName: string): Layer.Layer<never> =>
  Layer.effect(
    References.CurrentLoggers,
    Effect.gen(function* () {
      let written: Promise<unknown> | undefined
      const logger = Logger.make((entry) => {
        written = Effect.runPromiseExit(Effect.flatMap(writer, ({ write }) => write(processName, entry)))
      })
      yield* Effect.addFinalizer(() =>
        Effect.suspend(() => (written ? Effect.promise(async () => written) : Effect.void)),
      )
      return new Set([logger])
    }),
  )
