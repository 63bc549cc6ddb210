/** `install` and `uninstall` first make a plan without changing anything. A dry run stops there. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as InstallRecord from "../../domain/install/InstallRecord.ts"
import type { Core } from "../../services/Core.ts"
import { FileError } from "../../services/Files.ts"
import { type Argv, type Options, Processes } from "../../services/Processes.ts"
import { output } from "../../services/Processes.ts"

/** A program that `install` or `uninstall` needs has failed. */
export class InstallError extends Data.TaggedError("InstallError")<{ readonly argv: Argv; readonly reason: string }> {
  override get message(): string {
    return `${this.argv.join(" ")} failed: ${this.reason}\nFix that and run the command again.`
  }
}

export interface Plan {
  readonly changes: ReadonlyArray<InstallRecord.Change>
  readonly warnings: ReadonlyArray<string>
  readonly apply: Effect.Effect<void, FileError | InstallError, Core>
}

export const nothing: Plan = { changes: [], warnings: [], apply: Effect.void }

/** `apply` runs only if there is something to change. */
export const step = (changes: Plan["changes"], apply: Plan["apply"]): Plan =>
  changes.length === 0 ? nothing : { changes, warnings: [], apply }

export const warning = (text: string): Plan => ({ ...nothing, warnings: [text] })

export const all = (plans: ReadonlyArray<Plan>): Plan => ({
  changes: plans.flatMap(({ changes }) => changes),
  warnings: plans.flatMap(({ warnings }) => warnings),
  apply: Effect.forEach(plans, ({ apply }) => apply, { discard: true }),
})

/** The output of a program that must succeed. */
export const run = (argv: Argv, options?: Options): Effect.Effect<string, InstallError, Processes> =>
  Effect.mapError(
    output(argv, { timeoutMs: 60_000, ...options }),
    (error) => new InstallError({ argv, reason: error._tag === "ExitError" ? error.reason : error.message }),
  )
