import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"

/**
 * Runs the program of a process that lives for one event, and exits at once: to let Node wind down takes a millisecond.
 * A defect exits with 1, so that the host refuses the call of a gate that broke.
 */
export const run = (program: Effect.Effect<void>): void =>
  void Effect.runFork(program).addObserver((exit) => process.exit(Exit.isSuccess(exit) ? process.exitCode : 1))
