/** What the checks share. */
import * as Effect from "effect/Effect"
import type { Observation } from "../../domain/doctor/DoctorReport.ts"
import type { Core } from "../../services/Core.ts"
import { type Argv, type Options, type Output, type ProcessError, Processes } from "../../services/Processes.ts"
import { stdoutOf } from "../../services/Processes.ts"

/** A check that fails becomes a finding of its own. */
export type Check<R = Core> = Effect.Effect<ReadonlyArray<Observation>, { readonly message: string }, R>

/** The timeout is long, because people often run `doctor` when their machine is slow. */
export const run = (argv: Argv, options?: Options): Effect.Effect<Output, ProcessError, Processes> =>
  Processes.use((processes) => processes.run(argv, { timeoutMs: 30_000, ...options }))

export const version = (program: string, flag = "--version"): Effect.Effect<string | undefined, never, Processes> =>
  Effect.match(stdoutOf(program, run([program, flag])), {
    onSuccess: (text) => text.trim(),
    onFailure: () => undefined,
  })
