/** What the suites about the deck share: sessions with a process and real state files, and a terminal. Linux only. */
import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { dirname } from "node:path"
import * as Effect from "effect/Effect"
import * as Stored from "../src/domain/base/Stored.ts"
import * as Beacon from "../src/domain/sessions/Beacon.ts"
import * as Request from "../src/domain/sessions/Request.ts"
import * as NodeProcesses from "../src/services/node/Processes.ts"
import * as Measure from "./Measure.ts"

/** The last thing in a frame. */
export const FRAME_END = " quit"

/** Makes the deck write its pid to a file at the start, and the size of its live heap on SIGUSR2. */
export const PROBE = `const note = (text) => require("node:fs").writeFileSync(process.env.HOME + "/probe", text)
note(String(process.pid))
process.on("SIGUSR2", () => (gc(), note(String(process.memoryUsage().heapUsed)), process.stdout.write("noted")))`

const replace = (path: string, text: string): void => {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  writeFileSync(`${path}.tmp`, text)
  renameSync(`${path}.tmp`, path)
}

export const populate = (home: string, count: number) => {
  const state = `${home}/.local/state/watchdeck`
  const { pidSpace } = Effect.runSync(NodeProcesses.service.machine)
  // In a session's first minute its age changes every second, so the deck would not be idle.
  const now = Date.now() - 600_000
  const children = Array.from({ length: count }, () => spawn("sleep", ["900"], { stdio: "ignore" }))
  const beacons = children.map(({ pid = 0 }, index): Beacon.Beacon => {
    const [id, cwd] = [`session-${index}`, `${home}/src/project-${index}`]
    replace(`${cwd}/.git/HEAD`, "ref: refs/heads/main\n")
    replace(`${home}/.claude/sessions/${pid}.json`, JSON.stringify({ pid, sessionId: id, cwd, startedAt: now }))
    const who = { id, driver: "mod", attended: true, pid, processStart: null, pidSpace, terminal: {} } as const
    const context = { tokens: 80_000, window: 200_000, percent: 40, level: "calm", isDoubtful: false } as const
    const where = { cwd, workingCopy: cwd, branch: "main", transcript: null }
    const said = {
      task: `Find out why the import of order ${index} fails on files with a byte order mark, and add a test for it.`,
      lastReply: `The import of order ${index} read the mark as part of the first name. I have mended that. `.repeat(3),
    }
    return { ...Beacon.blank(now + index), ...who, ...where, ...said, status: "working", context, costUsd: 1 }
  })
  const write = (index: number, change: Partial<Beacon.Beacon> = {}): void =>
    replace(`${state}/beacons/session-${index}.json`, Stored.encode({ ...beacons[index], ...change }))
  const ask = (index: number, serial: number): (() => void) => {
    const name = { session: `session-${index}`, id: serial.toString(16).padStart(12, "0") }
    const call = { tool: "Bash", input: { command: `make target-${serial}` }, fidelity: "exact", sha256: name.id }
    const rest = {
      askedAt: Date.now(),
      cwd: home,
      project: home,
      agent: null,
      hold: null,
      channel: "hook",
      waiter: null,
    }
    replace(`${state}/${Request.path(name)}`, Stored.encode({ ...name, ...call, ...rest }))
    return () => rmSync(`${state}/${Request.path(name)}`)
  }
  for (const index of beacons.keys()) write(index)
  return { write, ask, end: () => children.forEach((child) => child.kill()) }
}

/** A shell on a pseudo-terminal. */
export const openTerminal = (home: string) => {
  const shell = spawn("script", ["-qfc", "stty cols 140 rows 45 -echo; sh", "/dev/null"], {
    env: Measure.environment(home),
    cwd: home,
  })
  let seen = ""
  shell.stdout.setEncoding("utf8").on("data", (chunk: string) => (seen += chunk))
  /** Milliseconds from `cause` until the terminal gets `text`. */
  const time = async (cause: () => unknown, text: string): Promise<number> => {
    seen = ""
    const start = performance.now()
    cause()
    while (!seen.includes(text)) await once(shell.stdout, "data", { signal: AbortSignal.timeout(30_000) })
    return performance.now() - start
  }
  const type = (keys: string, until: string): Promise<number> => time(() => shell.stdin.write(keys), until)
  const run = (command: string, until: string) => type(`${command}; echo "end"ed\n`, until)
  return { time, run, quit: () => type("q", "ended"), end: () => shell.kill() }
}

export const cpuMsOf = (pid: number): number =>
  readdirSync(`/proc/${pid}/task`).reduce(
    (sum, thread) => sum + Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"), 10) / 1e6,
    0,
  )
