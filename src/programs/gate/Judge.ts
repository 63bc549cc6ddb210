import * as Effect from "effect/Effect"
import type { Finding, Forecast } from "../../domain/gate/Finding.ts"
import type { Core } from "../../services/Core.ts"

export interface Request {
  readonly tool: string
  /** The tool's input as the host gave it. */
  readonly input: unknown
  /** Where the call would run. */
  readonly cwd: string
  /** Where the session started. */
  readonly project: string
}

/** Every objection to a call, whatever the profile. */
export const findings = (_request: Request): Effect.Effect<ReadonlyArray<Finding>, never, Core> => Effect.succeed([])

/** Measures what an outward call would do. */
export const forecast = (_request: Request): Effect.Effect<Forecast, never, Core> =>
  Effect.succeed({ lines: [], fingerprint: "" })
