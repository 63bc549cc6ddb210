/** Supplies the part of a brief that needs no model. `GatherFacts` and `CaptureInCli` each have a live layer. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Core } from "../../services/Core.ts"
import type { Subject } from "./HandoffSession.ts"

export const Facts = Schema.Struct({
  head: Schema.NullOr(Schema.String),
  /** Masked Markdown. */
  facts: Schema.String,
  /** Masked. Empty if the session has no conversation yet. */
  excerpt: Schema.String,
  /** How much of the transcript was read, and how many of its requests `/rewind` had taken back. */
  transcript: Schema.optionalKey(Schema.Struct({ bytes: Schema.Int, takenBack: Schema.Int })),
})
export type Facts = typeof Facts.Type

export class FactSource extends Context.Service<
  FactSource,
  { readonly gather: (subject: Subject) => Effect.Effect<Facts, never, Core> }
>()("watchdeck/FactSource") {}
