/** Runs the slow parts of a capture in a separate CLI process. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stored from "../../domain/base/Stored.ts"
import * as Time from "../../domain/base/Time.ts"
import * as AutoHandoff from "../../domain/handoff/AutoHandoff.ts"
import type { Kind } from "../../domain/handoff/Brief.ts"
import type { Environment } from "../../services/Environment.ts"
import type { Processes, ProcessError } from "../../services/Processes.ts"
import * as OwnCli from "../base/OwnCli.ts"
import { Facts, FactSource } from "./FactSource.ts"
import type { Subject } from "./HandoffSession.ts"

/** With `=`, no value can be mistaken for a flag. */
const flagsOf = (subject: Subject): ReadonlyArray<string> =>
  Object.entries(subject).flatMap(([name, value]) => (value ? [`--${name}=${value}`] : []))

const gather = (subject: Subject): Effect.Effect<Facts, never, Environment | Processes> =>
  OwnCli.run(["handoff", "gather", ...flagsOf(subject)], { timeoutMs: AutoHandoff.FACTS_MS - Time.SECOND }).pipe(
    Effect.flatMap(({ stdout }) => Effect.fromResult(Stored.decode(Facts, stdout))),
    Effect.catch((error) => {
      const cause = typeof error === "string" ? "watchdeck's CLI failed" : error.message
      const facts = `## Facts\nThey could not be gathered: ${cause}. The session ran in ${subject.cwd}, and its transcript is ${subject.transcript ?? "not kept"}`
      return Effect.as(Effect.logWarning("A brief is written without its facts.", cause), {
        head: null,
        facts,
        excerpt: "",
      })
    }),
  )

/** For the engine, which a long transcript would block and make grow. If the CLI fails, the facts say so. */
export const layer: Layer.Layer<FactSource> = Layer.succeed(FactSource, { gather })

/** Returns at once. The capture goes on even if the session ends. */
export const capture = (
  subject: Subject,
  kind: Kind,
  ...flags: Array<string>
): Effect.Effect<void, ProcessError, Environment | Processes> =>
  OwnCli.detach(["handoff", "capture", ...flagsOf(subject), `--kind=${kind}`, ...flags])
