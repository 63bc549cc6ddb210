/** Model calls outside the main conversation. They spend the user's tokens, call no tool and fire no hook. */
import * as Context from "effect/Context"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Text from "../domain/base/Text.ts"
import * as Time from "../domain/base/Time.ts"
import { Environment } from "./Environment.ts"
import { Processes, stdoutOf } from "./Processes.ts"

export class ModelError extends Data.TaggedError("ModelError")<{
  readonly reason: "failed" | "timeout" | "no input" | "unusable"
  readonly message: string
}> {}

/** Interrupting a call ends it. */
export class ModelCalls extends Context.Service<
  ModelCalls,
  {
    /** Asks the session's own model, which sees the whole conversation. Undefined where that is not possible. */
    readonly fork: (prompt: string) => Effect.Effect<string | undefined, ModelError>
    /** Asks a model that sees only the prompt. */
    readonly ask: (model: string, prompt: string) => Effect.Effect<string, ModelError>
  }
>()("watchdeck/ModelCalls") {}

export const within =
  (ms: number) =>
  <A, R>(call: Effect.Effect<A, ModelError, R>): Effect.Effect<A, ModelError, R> =>
    Effect.timeoutOrElse(call, {
      duration: ms,
      orElse: () => new ModelError({ reason: "timeout", message: `no answer within ${Time.span(ms)}` }),
    })

/** Safe mode loads no plugin or hook, and unlike `--bare` it keeps the user's sign-in. */
const ISOLATED = ["-p", "--safe-mode", "--no-session-persistence"]

/** Calls `claude -p`. */
export const layerClaude = (claude: string): Layer.Layer<ModelCalls, never, Processes | Environment> =>
  Layer.effect(
    ModelCalls,
    Effect.gen(function* () {
      const processes = yield* Processes
      const { home } = (yield* Environment).folders
      const ask = (model: string, stdin: string) => {
        const argv = [claude, ...ISOLATED, `--model=${model}`, "--tools", ""] as const
        const run = processes.run(argv, { cwd: home, stdin, timeoutMs: Time.HOUR })
        return Effect.mapError(stdoutOf("claude", run), (error) => {
          // Claude Code prints the API's errors on its standard output.
          const cause = error._tag === "ExitError" ? error.stdout.trim() || error.reason : error.message
          return new ModelError({ reason: "failed", message: Text.plain(cause) })
        })
      }
      return { fork: () => Effect.undefined, ask }
    }),
  )
