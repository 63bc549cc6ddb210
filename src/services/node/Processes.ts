import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Terminal from "../../domain/beacon/Terminal.ts"
import * as Liveness from "../../domain/host/Liveness.ts"
import { DEFAULT_TIMEOUT_MS, type Output, probeWithPs, ProcessError, type Processes, ttyWithPs } from "../Processes.ts"
import { failedStart, hasCode } from "./Errors.ts"

const fs = process.getBuiltinModule("node:fs")
// Loaded on first use: most hooks start no process.
const children = () => process.getBuiltinModule("node:child_process")

const MAX_OUTPUT_BYTES = 64 * 1024 * 1024
const isLinux = process.platform === "linux"
const hasGroups = process.platform !== "win32"

const run: Processes["Service"]["run"] = (
  [program, ...args],
  { cwd, env, stdin = "", timeoutMs = DEFAULT_TIMEOUT_MS } = {},
) =>
  Effect.acquireUseRelease(
    // In a process group of its own, so that whatever it starts can be ended with it.
    Effect.try({
      try: () =>
        children().spawn(program, args, {
          cwd,
          env: { ...process.env, ...env },
          detached: hasGroups,
          windowsHide: true,
        }),
      catch: (error) => failedStart(program, cwd, error),
    }),
    (child) =>
      Effect.callback<Output, ProcessError>((resume) => {
        let size = 0
        const collect = (stream: NodeJS.ReadableStream): (() => string) => {
          const chunks: Array<Buffer> = []
          stream.on("data", (chunk: Buffer) => {
            size += chunk.length
            if (size > MAX_OUTPUT_BYTES) resume(Effect.fail(new ProcessError({ program, reason: "printed too much" })))
            else chunks.push(chunk)
          })
          return () => Buffer.concat(chunks).toString()
        }
        const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)]
        child.on("error", (error) => resume(Effect.fail(failedStart(program, cwd, error))))
        child.on("close", (code) =>
          resume(Effect.succeed({ exitCode: code ?? 128, stdout: stdout(), stderr: stderr() })),
        )
        // A program may well exit without reading its input.
        child.stdin.on("error", () => {}).end(stdin)
      }).pipe(
        Effect.timeoutOrElse({
          duration: timeoutMs,
          orElse: () => new ProcessError({ program, reason: "took too long" }),
        }),
      ),
    (child, exit) =>
      Effect.sync(() => {
        const { pid } = child
        if (exit._tag === "Success" || pid === undefined) return
        Result.try(() => process.kill(hasGroups ? -pid : pid, "SIGKILL"))
        for (const stream of child.stdio) stream?.destroy()
      }),
  )

const detach: Processes["Service"]["detach"] = ([program, ...args], { cwd, env } = {}) =>
  Effect.callback((resume) => {
    const child = children().spawn(program, args, {
      cwd,
      env: { ...process.env, ...env },
      detached: true,
      stdio: "ignore",
      windowsHide: true,
    })
    child.on("error", (error) => resume(Effect.fail(failedStart(program, cwd, error))))
    child.on("spawn", () => resume(Effect.sync(() => child.unref())))
  })

const bySignal = (pid: number): Liveness.Liveness => {
  const sent = Result.try(() => process.kill(pid, 0))
  const isGone = Result.isFailure(sent) && hasCode(sent.failure, "ESRCH")
  // Something has that id, but nothing shows that it is the same process.
  return isGone ? Liveness.dead : Liveness.unknown
}

const probeOne = (pid: number): Liveness.Liveness =>
  Result.match(
    Result.try(() => fs.readFileSync(`/proc/${pid}/stat`, "utf8")),
    { onSuccess: Liveness.fromProcStat, onFailure: () => bySignal(pid) },
  )

const readLink = (path: string): string | undefined => Result.getOrUndefined(Result.try(() => fs.readlinkSync(path)))

/** Reading the name is quicker than loading `node:os`. */
const hostName = (): string =>
  Result.getOrElse(
    Result.try(() => fs.readFileSync("/proc/sys/kernel/hostname", "utf8").trim()),
    () => process.getBuiltinModule("node:os").hostname(),
  )

export const service: Processes["Service"] = {
  run,
  detach,
  probe: (pids) =>
    process.platform === "darwin" && pids.length > 0
      ? probeWithPs(run, pids)
      : Effect.sync(() => new Map(pids.map((pid) => [pid, probeOne(pid)]))),
  tty: (pid) => (isLinux ? Effect.sync(() => Terminal.device(readLink(`/proc/${pid}/fd/0`))) : ttyWithPs(run, pid)),
  machine: Effect.sync(() => {
    const name = hostName()
    return { name, pidSpace: Liveness.pidSpace(name, isLinux ? readLink("/proc/self/ns/pid") : undefined) }
  }),
}
