/** `install` and `uninstall` first only look, and return what they would do. A dry run stops there. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import type { Change } from "../../domain/install/Change.ts"
import type { Core } from "../../services/Core.ts"
import type { FileError } from "../../services/Files.ts"
import { type Argv, type Options, Processes } from "../../services/Processes.ts"

export class InstallError extends Data.TaggedError("InstallError")<{ readonly message: string }> {}

export interface Step {
  readonly changes: ReadonlyArray<Change>
  readonly apply: Effect.Effect<void, FileError | InstallError, Core>
}

export interface Plan {
  readonly steps: ReadonlyArray<Step>
  readonly warnings: ReadonlyArray<string>
}

export const nothing: Plan = { steps: [], warnings: [] }

export const step = (changes: ReadonlyArray<Change>, apply: Step["apply"]): Plan =>
  changes.length === 0 ? nothing : { steps: [{ changes, apply }], warnings: [] }

export const warning = (text: string): Plan => ({ steps: [], warnings: [text] })

export const all = (plans: ReadonlyArray<Plan>): Plan => ({
  steps: plans.flatMap(({ steps }) => steps),
  warnings: plans.flatMap(({ warnings }) => warnings),
})

export const changes = ({ steps }: Plan): ReadonlyArray<Change> => steps.flatMap((one) => one.changes)

export const apply = ({ steps }: Plan): Step["apply"] => Effect.forEach(steps, (one) => one.apply, { discard: true })

/** The output of a program that must succeed. */
export const run = (argv: Argv, options?: Options): Effect.Effect<string, InstallError, Processes> =>
  Processes.use((processes) => processes.run(argv, { timeoutMs: 60_000, ...options })).pipe(
    Effect.mapError(({ message }) => message),
    Effect.flatMap(({ exitCode, stdout, stderr }) =>
      exitCode === 0 ? Effect.succeed(stdout) : Effect.fail(stderr.trim() || stdout.trim() || `status ${exitCode}`),
    ),
    Effect.mapError(
      (cause) =>
        new InstallError({ message: `${argv.join(" ")} failed: ${cause}\nMend that and run the command again.` }),
    ),
  )
