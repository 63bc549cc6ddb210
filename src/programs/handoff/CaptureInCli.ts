/** The work that a session leaves to the CLI. */
import * as Effect from "effect/Effect"
import * as Stored from "../../domain/base/Stored.ts"
import * as Time from "../../domain/base/Time.ts"
import * as AutoHandoff from "../../domain/handoff/AutoHandoff.ts"
import type { Kind } from "../../domain/handoff/Brief.ts"
import * as BriefFacts from "../../domain/handoff/BriefFacts.ts"
import type { Core } from "../../services/Core.ts"
import type { ProcessError } from "../../services/Processes.ts"
import * as OwnCli from "../base/OwnCli.ts"

/** In a process of its own, because a long transcript would hold up the engine and grow its memory. If that fails, the brief says so. */
export const gather = (subject: BriefFacts.Subject): Effect.Effect<BriefFacts.Material, never, Core> =>
  OwnCli.run(["handoff", "gather", ...BriefFacts.toFlags(subject)], {
    timeoutMs: AutoHandoff.FACTS_MS - Time.SECOND,
  }).pipe(
    Effect.mapError(({ message }) => message),
    Effect.flatMap(({ stdout }) =>
      Effect.mapError(Effect.fromResult(Stored.decode(BriefFacts.Material, stdout)), () => "watchdeck's CLI failed"),
    ),
    Effect.tapError((cause) => Effect.logWarning("A brief goes without its facts.", cause)),
    Effect.catch((cause) => Effect.succeed(BriefFacts.without(subject, cause))),
  )

/** Returns at once. The capture outlives the session. */
export const capture = (
  subject: BriefFacts.Subject,
  kind: Kind,
  ...flags: ReadonlyArray<string>
): Effect.Effect<void, ProcessError, Core> =>
  OwnCli.detach(["handoff", "capture", ...BriefFacts.toFlags(subject), `--kind=${kind}`, ...flags])
