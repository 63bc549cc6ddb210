/** The bundled deck on a pseudo-terminal, with sessions that each have a process and real state files. Linux only. */
import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { dirname } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import * as Effect from "effect/Effect"
import * as Stored from "../../src/domain/base/Stored.ts"
import * as Beacon from "../../src/domain/sessions/Beacon.ts"
import * as Request from "../../src/domain/sessions/Request.ts"
import * as NodeProcesses from "../../src/services/node/Processes.ts"
import * as Measure from "../Measure.ts"

const SESSIONS = 200
const POLL_MS = 500
const IDLE_MS = 30_000
const EVENTS = 100_000
const WARM_EVENTS = 20_000
/** The last thing in a frame. */
const FRAME_END = " quit"

/** Makes the deck write its pid to a file at the start, and the size of its live heap on SIGUSR2. */
const PROBE = `const note = (text) => require("node:fs").writeFileSync(process.env.HOME + "/probe", text)
note(String(process.pid))
process.on("SIGUSR2", () => (gc(), note(String(process.memoryUsage().heapUsed)), process.stdout.write("noted")))`

const replace = (path: string, text: string): void => {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  writeFileSync(`${path}.tmp`, text)
  renameSync(`${path}.tmp`, path)
}

const populate = (home: string, count: number) => {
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
    return { ...Beacon.blank(now + index), ...who, ...where, status: "working", context, costUsd: 1 }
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
const openTerminal = (home: string) => {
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

const cpuMsOf = (pid: number): number =>
  readdirSync(`/proc/${pid}/task`).reduce(
    (sum, thread) => sum + Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"), 10) / 1e6,
    0,
  )

const measureWith = async (count: number): Promise<ReadonlyArray<Measure.Figure>> => {
  const home = Measure.scratchHome()
  const sessions = populate(home, count)
  const terminal = openTerminal(home)
  const target = (most: number) => (count === SESSIONS ? most : undefined)
  const probe = (): number => Number(readFileSync(`${home}/probe`, "utf8"))
  try {
    const start = await Measure.interleave(11, {
      node: () => terminal.run("node -e 0", "ended"),
      deck: () => terminal.run(`node '${Measure.CLI}'`, FRAME_END).then((ms) => terminal.quit().then(() => ms)),
    })

    writeFileSync(`${home}/probe.cjs`, PROBE)
    await terminal.run(`node --expose-gc -r ./probe.cjs '${Measure.CLI}'`, FRAME_END)
    const pid = probe()
    let serial = 0
    const change = (): Promise<number> => {
      const branch = `b${++serial}x`
      return terminal.time(() => sessions.write(0, { branch }), branch)
    }
    const latency = await Measure.interleave(21, { change: () => sleep(70).then(change) })

    const before = cpuMsOf(pid)
    await sleep(IDLE_MS)
    const idleMs = cpuMsOf(pid) - before

    const figures = [
      Measure.figure(`deck, ${count} sessions: first frame`, start("deck"), "`node -e 0`", start("node"), target(4)),
      Measure.figure(
        `deck, ${count} sessions: a change on screen`,
        latency("change"),
        "one poll",
        POLL_MS,
        target(0.2),
      ),
      Measure.figure(`deck, ${count} sessions: processor time when idle`, idleMs, "the time", IDLE_MS, target(0.01)),
    ]
    if (count !== SESSIONS) return figures

    // In each round every session changes, a request comes and goes, and the deck shows the last change.
    let events = 0
    const heapAfter = async (total: number): Promise<number> => {
      for (; events < total; events += count) {
        const withdraw = sessions.ask(0, serial)
        const status = serial % 2 === 0 ? "idle" : "working"
        for (let index = 1; index < count; index++) sessions.write(index, { status, toolCount: serial })
        await change()
        withdraw()
      }
      await terminal.time(() => process.kill(pid, "SIGUSR2"), "noted")
      return probe() / 2 ** 20
    }
    const [warm, late] = [await heapAfter(WARM_EVENTS), await heapAfter(WARM_EVENTS + EVENTS)]
    const against = `before them (${late.toFixed(1)} / ${warm.toFixed(1)} MB)`
    return [
      ...figures,
      { name: `deck, ${count} sessions: heap after ${EVENTS} events`, ratio: late / warm, against, target: 1.1 },
    ]
  } finally {
    terminal.end()
    sessions.end()
  }
}

export const measure: Measure.Suite = async () => [
  ...(await measureWith(SESSIONS)),
  ...(await measureWith(10 * SESSIONS)),
]
