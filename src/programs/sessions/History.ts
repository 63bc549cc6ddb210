/** Reads the stored history. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Report } from "../../domain/sessions/History.ts"
import { SessionError } from "./SessionError.ts"

export class History extends Context.Service<
  History,
  {
    /** With `most`, only that many of the newest events. */
    readonly since: (time: number, most?: number) => Effect.Effect<Report, SessionError>
  }
>()("watchdeck/History") {}

// PLACEHOLDER
const notBuilt = () => Effect.fail(new SessionError({ message: "Not built yet." }))
export const layer: Layer.Layer<History> = Layer.succeed(History, { since: notBuilt })
