/** Reads and changes the stored trust. The gate reads the same file as one of its facts. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type * as Stored from "../../domain/base/Stored.ts"
import * as Trust from "../../domain/gate/trust/Trust.ts"
import type { Surroundings } from "../../domain/shell/Reader.ts"
import { Environment } from "../../services/Environment.ts"
import { type Files, FileError } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import type { Processes } from "../../services/Processes.ts"
import { State } from "../../services/State.ts"
import * as Measure from "../gate/Measure.ts"

const PROBLEMS: Readonly<Record<Stored.Unreadable, string>> = {
  corrupt: "is damaged, so nothing is trusted. Repair or delete it",
  newer: "was written by a newer watchdeck, so this one trusts nothing. Update watchdeck",
}

const failure = (reason: string): Effect.Effect<never, FileError, State> =>
  State.use((state) => Effect.fail(new FileError({ path: state.absolute(Trust.FILE), reason })))

/** Answers a question of the gate about the folder in which watchdeck was started. */
const measure = Effect.fnUntraced(function* <A>(ask: (surroundings: Surroundings) => A) {
  const { cwd, folders, variables } = yield* Environment
  const project = (yield* Git.use((git) => git.checkout(cwd)))?.root ?? folders.home
  const { value } = yield* Effect.orDie(Measure.settle((facts) => ask({ cwd, project, folders, variables, facts })))
  return value
})

export const repositoryAt = (
  folder: string,
): Effect.Effect<string | undefined, never, Environment | Files | Git | Processes> =>
  measure((surroundings) => Trust.repositoryAt(folder, surroundings))

/** Fails if there is a file that the gate ignores, and says why. */
export const read: Effect.Effect<Trust.Trust, FileError, Environment | Files | Git | Processes | State> = Effect.gen(
  function* () {
    const text = yield* State.use((state) => state.read(Trust.FILE))
    if (text === undefined) return Trust.none
    if (yield* measure(Trust.comesFromRepository))
      return yield* failure("may come from a repository, so it is ignored. Keep the state folder out of git")
    const decoded = Trust.decode(text)
    return Result.isSuccess(decoded) ? decoded.success : yield* failure(PROBLEMS[decoded.failure])
  },
)

/** Gives the trust as it was before. A file that cannot be read is left as it is. */
export const update = Effect.fnUntraced(function* (
  change: (trust: Trust.Trust) => Trust.Trust,
): Effect.fn.Return<Trust.Trust, FileError, Environment | Files | Git | Processes | State> {
  const state = yield* State
  return yield* state.locked(
    Trust.FILE,
    Effect.tap(read, (before) => state.save(Trust.FILE, change(before))),
  )
})
