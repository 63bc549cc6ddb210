import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Logger from "./Logger.ts"

/**
 * Runs a process's one program with the log, and exits as soon as it has ended.
 * A defect exits with 1, so that the host refuses the call of a gate that broke.
 */
export const run =
  (processName: string) =>
  (program: Effect.Effect<void>): void =>
    void program
      .pipe(
        Effect.tapCause((cause) => Effect.logFatal(`The ${processName} stopped.`, cause)),
        Logger.provide(processName),
        Effect.runFork,
      )
      .addObserver((exit) => process.exit(Exit.isSuccess(exit) ? process.exitCode : 1))
