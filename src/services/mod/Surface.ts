import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Port } from "../../../plugin/contract/Port.ts"
import * as Text from "../../domain/text/Text.ts"
import { Outbox } from "../Outbox.ts"
import { NoDialog, Surface } from "../Surface.ts"

export const layer = (port: Port): Layer.Layer<Surface, never, Outbox> =>
  Layer.effect(
    Surface,
    Outbox.useSync((outbox) => ({
      isAttended: Effect.promise(async () => (await port.surfaces()).length > 0),
      ask: (question) =>
        Effect.tryPromise({
          try: (signal) => port.ask(question, signal),
          catch: (error) => new NoDialog({ reason: String(error) }),
        }).pipe(
          Effect.map((label) => question.options.findIndex((option) => option.label === label)),
          Effect.map((index) => (index < 0 ? undefined : index)),
        ),
      toast: (text) => Effect.sync(() => port.toast(Text.plain(text))),
      tell: (text) => outbox.put("model", text),
      redraw: Effect.sync(port.redraw),
    })),
  )
