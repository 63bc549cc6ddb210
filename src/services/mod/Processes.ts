/** Processes over `$.process`. A mod may not read /proc, so small programs read it instead. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Port } from "../../../plugin/contract/Port.ts"
import * as Terminal from "../../domain/beacon/Terminal.ts"
import * as Liveness from "../../domain/host/Liveness.ts"
import { Environment } from "../Environment.ts"
import { type Argv, DEFAULT_TIMEOUT_MS, probeWithPs, ProcessError, Processes, ttyWithPs } from "../Processes.ts"

const reasonOf = (error: unknown): ProcessError["reason"] =>
  /ENOENT/.test(String(error))
    ? "is not installed"
    : /still running after/.test(String(error))
      ? "took too long"
      : "could not run"

/** The host ends its children with the session. Node, started first, lets go of this one. */
const DETACH = `require("node:child_process").spawn(process.argv[1], process.argv.slice(2), { detached: true, stdio: "ignore", windowsHide: true }).unref()`

export const layer = (port: Port): Layer.Layer<Processes, never, Environment> =>
  Layer.effect(
    Processes,
    Effect.gen(function* () {
      const { platform, variables, node } = yield* Environment

      const run: Processes["Service"]["run"] = (argv, { env, ...options } = {}) =>
        Effect.tryPromise({
          try: () => port.run(argv, { timeoutMs: DEFAULT_TIMEOUT_MS, ...options, env: { ...env } }),
          catch: (error) => new ProcessError({ program: argv[0], reason: reasonOf(error) }),
        }).pipe(
          Effect.filterOrFail(
            ({ isStdoutTruncated }) => !isStdoutTruncated,
            () => new ProcessError({ program: argv[0], reason: "printed too much" }),
          ),
        )

      const line = (argv: Argv): Effect.Effect<string | undefined> =>
        Effect.match(run(argv), { onSuccess: ({ stdout }) => stdout.trim() || undefined, onFailure: () => undefined })

      const probeProc = (pids: ReadonlyArray<number>): Effect.Effect<ReadonlyMap<number, Liveness.Liveness>> =>
        Effect.match(run(["cat", ...pids.map((pid) => `/proc/${pid}/stat`)]), {
          onSuccess: ({ stdout }) => Liveness.fromListing(pids, stdout, Liveness.fromProcStat),
          onFailure: () => new Map(),
        })

      const machine = Effect.all(
        [line(["uname", "-n"]), platform === "linux" ? line(["readlink", "/proc/self/ns/pid"]) : Effect.undefined],
        {
          concurrency: 2,
        },
      ).pipe(
        Effect.map(([name = variables.COMPUTERNAME ?? "", namespace]) => ({
          name,
          pidSpace: Liveness.pidSpace(name, namespace),
        })),
      )

      return {
        run,
        detach: (argv, options) => Effect.asVoid(run([node, "-e", DETACH, "--", ...argv], options)),
        probe: (pids) =>
          pids.length === 0 || platform === "windows"
            ? Effect.succeed(new Map())
            : platform === "linux"
              ? probeProc(pids)
              : probeWithPs(run, pids),
        tty: (pid) =>
          platform === "linux"
            ? Effect.map(line(["readlink", `/proc/${pid}/fd/0`]), Terminal.device)
            : ttyWithPs(run, pid),
        machine: yield* Effect.cached(machine),
      }
    }),
  )
