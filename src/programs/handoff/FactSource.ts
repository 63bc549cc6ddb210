/** Supplies the part of a brief that needs no model. `GatherFacts` and `CaptureInCli` each have a live layer. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Core } from "../../services/Core.ts"
import type { Subject } from "./HandoffSession.ts"

/** `facts` is Markdown, and `excerpt` is empty if the session has no conversation yet. Both are masked. */
export const Facts = Schema.Struct({ head: Schema.NullOr(Schema.String), facts: Schema.String, excerpt: Schema.String })
export type Facts = typeof Facts.Type

export class FactSource extends Context.Service<
  FactSource,
  { readonly gather: (subject: Subject) => Effect.Effect<Facts, never, Core> }
>()("watchdeck/FactSource") {}
