/** `install` and `uninstall` first only look, and return what they would do. A dry run stops there. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Stored from "../../domain/base/Stored.ts"
import type { InstallPaths } from "../../domain/install/InstallPaths.ts"
import * as InstallRecord from "../../domain/install/InstallRecord.ts"
import type { Core } from "../../services/Core.ts"
import { FileError, Files, replace } from "../../services/Files.ts"
import { type Argv, type Options, Processes } from "../../services/Processes.ts"
import { output } from "../../services/Processes.ts"

export class InstallError extends Data.TaggedError("InstallError")<{ readonly message: string }> {}

export interface Step {
  readonly changes: ReadonlyArray<InstallRecord.Change>
  readonly apply: Effect.Effect<void, FileError | InstallError, Core>
}

export interface Plan {
  readonly steps: ReadonlyArray<Step>
  readonly warnings: ReadonlyArray<string>
}

export const nothing: Plan = { steps: [], warnings: [] }

export const step = (changes: ReadonlyArray<InstallRecord.Change>, apply: Step["apply"]): Plan =>
  changes.length === 0 ? nothing : { steps: [{ changes, apply }], warnings: [] }

export const warning = (text: string): Plan => ({ steps: [], warnings: [text] })

export const all = (plans: ReadonlyArray<Plan>): Plan => ({
  steps: plans.flatMap(({ steps }) => steps),
  warnings: plans.flatMap(({ warnings }) => warnings),
})

export const changes = ({ steps }: Plan): ReadonlyArray<InstallRecord.Change> => steps.flatMap((one) => one.changes)

export const apply = ({ steps }: Plan): Step["apply"] => Effect.forEach(steps, (one) => one.apply, { discard: true })

/** The output of a program that must succeed. */
export const run = (argv: Argv, options?: Options): Effect.Effect<string, InstallError, Processes> =>
  output(argv, { timeoutMs: 60_000, ...options }).pipe(
    Effect.mapError((error) => (error._tag === "ExitError" ? error.reason : error.message)),
    Effect.mapError(
      (cause) =>
        new InstallError({ message: `${argv.join(" ")} failed: ${cause}\nMend that and run the command again.` }),
    ),
  )

// The ledger on disk. One that cannot be read stops the command, since it may hold the only copy of a status line.

const REASONS: Readonly<Record<Stored.Unreadable, string>> = {
  newer: "belongs to a newer watchdeck. Use that one, or uninstall with it first.",
  corrupt: "is damaged. Copy from it any status command that you want back, delete it and try again.",
}

export const loadRecord = Effect.fnUntraced(function* ({ ledger: path }: InstallPaths) {
  const text = yield* Files.use((files) => files.read(path))
  if (text === undefined) return InstallRecord.empty
  const decoded = Stored.decode(InstallRecord.InstallRecord, text)
  return Result.isSuccess(decoded) ? decoded.success : yield* new FileError({ path, reason: REASONS[decoded.failure] })
})

export const saveRecord = (
  layout: InstallPaths,
  ledger: InstallRecord.InstallRecord,
): Effect.Effect<void, FileError, Files> => replace(layout.ledger, Stored.encode(ledger))
