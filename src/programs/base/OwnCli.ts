/** Starts watchdeck's own command line, for work that outlives a session or would hold it up. */
import * as Effect from "effect/Effect"
import { Environment } from "../../services/Environment.ts"
import { type Argv, type Options, type Output, type ProcessError, Processes } from "../../services/Processes.ts"

type Args = ReadonlyArray<string>
type Started<A> = Effect.Effect<A, ProcessError, Environment | Processes>

const argv = (args: Args): Effect.Effect<Argv, never, Environment> =>
  Environment.useSync(({ node, pluginRoot }) => [node, `${pluginRoot}/dist/main.cjs`, ...args])

export const run = (args: Args, options?: Options): Started<Output> =>
  Effect.flatMap(argv(args), (words) => Processes.use((processes) => processes.run(words, options)))

/** Returns at once. The command outlives the session. */
export const detach = (args: Args, options?: Pick<Options, "cwd">): Started<void> =>
  Effect.flatMap(argv(args), (words) => Processes.use((processes) => processes.detach(words, options)))
