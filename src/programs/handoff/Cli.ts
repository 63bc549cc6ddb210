/** The work that a session leaves to the CLI, whose code would slow every start and every hook. */
import * as Effect from "effect/Effect"
import * as Autopilot from "../../domain/handoff/Autopilot.ts"
import type { Kind } from "../../domain/handoff/Brief.ts"
import * as Material from "../../domain/handoff/Material.ts"
import * as Stored from "../../domain/store/Stored.ts"
import * as Time from "../../domain/text/Time.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { type Argv, type ProcessError, Processes } from "../../services/Processes.ts"

const argv = (command: string, subject: Material.Subject, ...flags: ReadonlyArray<string>) =>
  Environment.useSync(({ node, pluginRoot }): Argv => [
    node,
    `${pluginRoot}/dist/main.cjs`,
    "handoff",
    command,
    ...Material.toFlags(subject),
    ...flags,
  ])

/** Where Node is missing or stuck, the brief says so and goes without its facts. */
export const gather = (subject: Material.Subject): Effect.Effect<Material.Material, never, Core> =>
  argv("gather", subject).pipe(
    Effect.flatMap((words) => Processes.use(({ run }) => run(words, { timeoutMs: Autopilot.FACTS_MS - Time.SECOND }))),
    Effect.mapError(({ message }) => message),
    Effect.flatMap(({ stdout }) =>
      Effect.mapError(Effect.fromResult(Stored.decode(Material.Material, stdout)), () => "watchdeck's CLI failed"),
    ),
    Effect.catch((cause) => Effect.succeed(Material.without(subject, cause))),
  )

/** Returns at once. The capture outlives the session. */
export const capture = (
  subject: Material.Subject,
  kind: Kind,
  ...flags: ReadonlyArray<string>
): Effect.Effect<void, ProcessError, Core> =>
  Effect.flatMap(argv("capture", subject, `--kind=${kind}`, ...flags), (words) =>
    Processes.use(({ detach }) => detach(words)),
  )
