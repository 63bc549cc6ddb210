/** Supplies the part of a brief that needs no model. `GatherFacts` and `CaptureInCli` each have a live layer. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Environment } from "../../services/Environment.ts"
import type { Files } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import type { Processes } from "../../services/Processes.ts"
import type { Settings } from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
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
  {
    readonly gather: (
      subject: Subject,
    ) => Effect.Effect<Facts, never, Environment | Files | Git | Processes | Settings | State>
  }
>()("watchdeck/FactSource") {}
