/** Answers the questions that the pure gate asks about the machine. */
import * as Effect from "effect/Effect"
import * as Facts from "../../domain/shell/Facts.ts"
import { Files } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import { Processes } from "../../services/Processes.ts"

const TIMEOUT = { timeoutMs: 3000 }
/** One answer can raise the next question, as when a script calls a script. */
const MAX_ROUNDS = 24
const MAX_PROBES = 400

const answer = Effect.fnUntraced(
  function* (probe: Facts.Probe) {
    const files = yield* Files
    switch (probe._tag) {
      case "file":
        return yield* files.read(probe.path)
      case "list":
        return (yield* files.list(probe.path)).map(({ name }) => name).join("/")
      case "kind": {
        const stat = yield* files.stat(probe.path)
        return stat?.isLink ? "link" : (stat?.kind ?? "missing")
      }
      case "realPath":
        return yield* files.realPath(probe.path)
      case "git":
        return yield* (yield* Git).read(probe.folder, probe.args, TIMEOUT)
      case "run": {
        const { exitCode, stdout } = yield* (yield* Processes).run([probe.program, ...probe.args], TIMEOUT)
        return exitCode === 0 ? stdout : undefined
      }
    }
  },
  Effect.orElseSucceed(() => undefined),
)

/**
 * Runs a pure computation again and again, measuring what it asks for, until it asks nothing new. Past the limits the
 * remaining questions stay unanswered, which to a rule is the same as a measurement that failed.
 */
export const settle = Effect.fnUntraced(function* <A>(compute: (facts: Facts.Facts) => A) {
  const answers = new Map<string, string | undefined>()
  for (let round = 1; ; round++) {
    const asked = new Map<string, Facts.Measurement>()
    const value = compute(
      Facts.make((probe) => {
        const key = JSON.stringify(probe)
        asked.set(key, { probe, answer: answers.get(key) })
        return answers.get(key)
      }),
    )
    const open = [...asked].filter(([key]) => !answers.has(key)).slice(0, MAX_PROBES - answers.size)
    if (open.length === 0 || round === MAX_ROUNDS) return { value, measured: [...asked.values()] }
    yield* Effect.forEach(open, ([key, { probe }]) => Effect.map(answer(probe), (text) => answers.set(key, text)), {
      concurrency: 8,
    })
  }
})
