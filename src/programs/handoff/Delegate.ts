/** The work that a session leaves to the CLI. */
import * as Effect from "effect/Effect"
import * as Autopilot from "../../domain/handoff/Autopilot.ts"
import type { Kind } from "../../domain/handoff/Brief.ts"
import * as Material from "../../domain/handoff/Material.ts"
import * as Stored from "../../domain/store/Stored.ts"
import * as Time from "../../domain/text/Time.ts"
import type { Core } from "../../services/Core.ts"
import type { ProcessError } from "../../services/Processes.ts"
import * as Cli from "../session/Cli.ts"

/** In a process of its own, because a long transcript would hold up the engine and grow its memory. If that fails, the brief says so. */
export const gather = (subject: Material.Subject): Effect.Effect<Material.Material, never, Core> =>
  Cli.run(["handoff", "gather", ...Material.toFlags(subject)], { timeoutMs: Autopilot.FACTS_MS - Time.SECOND }).pipe(
    Effect.mapError(({ message }) => message),
    Effect.flatMap(({ stdout }) =>
      Effect.mapError(Effect.fromResult(Stored.decode(Material.Material, stdout)), () => "watchdeck's CLI failed"),
    ),
    Effect.tapError((cause) => Effect.logWarning("A brief goes without its facts.", cause)),
    Effect.catch((cause) => Effect.succeed(Material.without(subject, cause))),
  )

/** Returns at once. The capture outlives the session. */
export const capture = (
  subject: Material.Subject,
  kind: Kind,
  ...flags: ReadonlyArray<string>
): Effect.Effect<void, ProcessError, Core> =>
  Cli.detach(["handoff", "capture", ...Material.toFlags(subject), `--kind=${kind}`, ...flags])
