/** What the system says about other processes and about this machine. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Liveness from "../../domain/base/Liveness.ts"
import * as Log from "../Log.ts"
import type { Processes } from "../Processes.ts"
import { hasCode } from "./Errors.ts"

const fs = process.getBuiltinModule("node:fs")

const isLinux = process.platform === "linux"

type Run = Processes["Service"]["run"]

/** For systems without /proc. The start time is printed in one locale and zone, so that all readers agree on it. */
export const probeWithPs = (
  run: Run,
  pids: ReadonlyArray<number>,
): Effect.Effect<ReadonlyMap<number, Liveness.Liveness>> =>
  run(["ps", "-o", "pid=,state=,lstart=", "-p", pids.join(",")], { env: { LC_ALL: "C", TZ: "UTC" } }).pipe(
    Effect.map(({ stdout, stderr }) => (stderr === "" ? Liveness.fromPs(pids, stdout) : new Map())),
    Log.orElse("ps could not list the processes.", new Map()),
  )

const ttyWithPs = (run: Run, pid: number): Effect.Effect<string | undefined> =>
  run(["ps", "-o", "tty=", "-p", String(pid)]).pipe(
    Effect.map(({ stdout }) => (/^\w/.test(stdout.trim()) ? `/dev/${stdout.trim()}` : undefined)),
    Log.orElseQuietly("ps could not name a terminal.", undefined),
  )

const bySignal = (pid: number): Liveness.Liveness => {
  const sent = Result.try(() => process.kill(pid, 0))
  const isGone = Result.isFailure(sent) && hasCode(sent.failure, "ESRCH")
  // A process has that id, but it may not be the same process.
  return isGone ? Liveness.dead : Liveness.unknown
}

const probeOne = (pid: number): Liveness.Liveness =>
  Result.match(
    Result.try(() => fs.readFileSync(`/proc/${pid}/stat`, "utf8")),
    { onSuccess: Liveness.fromProcStat, onFailure: () => bySignal(pid) },
  )

const readLink = (path: string): string | undefined => Result.getOrUndefined(Result.try(() => fs.readlinkSync(path)))

const ttyInProc = (pid: number): string | undefined => readLink(`/proc/${pid}/fd/0`)?.match(/^\/dev\/(pts|tty).*/)?.[0]

const readLine = (path: string): string | undefined =>
  Result.getOrUndefined(Result.try(() => fs.readFileSync(path, "utf8").trim()))

/** Loaded only where it is needed, because that takes longer than reading /proc. */
const os = () => process.getBuiltinModule("node:os")

/** A folder's inode and creation time, which stay the same whatever happens inside it. */
export const folderId = (folder: string): string | undefined =>
  Result.try(() => fs.statSync(folder, { bigint: true })).pipe(
    Result.map(({ ino, birthtimeMs }) => `${ino}-${birthtimeMs}`),
    Result.getOrUndefined,
  )

const identify = (): Liveness.Machine => {
  // macOS and Windows give their machine id only through another program, which a hook has no time to start.
  if (!isLinux) return Liveness.machine(os().hostname(), folderId(os().homedir()), undefined)
  // Only a part of the id is stored, because systemd treats the whole as confidential.
  const id = readLine("/etc/machine-id")?.match(/^[\da-f]{12}/)?.[0]
  const name = readLine("/proc/sys/kernel/hostname") ?? os().hostname()
  const bootedAt = Date.now() - 1000 * Number.parseFloat(readLine("/proc/uptime") ?? "Infinity")
  return { ...Liveness.machine(name, id, readLink("/proc/self/ns/pid")), bootedAt }
}

export const make = (run: Run): Pick<Processes["Service"], "probe" | "tty" | "machine"> => ({
  probe: (pids) =>
    process.platform === "darwin" && pids.length > 0
      ? probeWithPs(run, pids)
      : Effect.sync(() => new Map(pids.map((pid) => [pid, probeOne(pid)]))),
  tty: (pid) => (isLinux ? Effect.sync(() => ttyInProc(pid)) : ttyWithPs(run, pid)),
  machine: Effect.sync(identify),
})
