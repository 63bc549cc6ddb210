/** Every figure is a ratio of things measured in one run, in turns, so that the machine's load weighs on all alike. */
import { spawnSync } from "node:child_process"
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import * as NodeVersion from "../src/domain/base/NodeVersion.ts"

export interface Figure {
  readonly name: string
  readonly ratio: number
  /** What the ratio is to, with both measurements. */
  readonly against: string
  /** The most that it should be. */
  readonly target?: number
}

/** Each module in suites/ exports one as `measure`. */
export type Suite = () => Promise<ReadonlyArray<Figure>>

export const ROOT = join(import.meta.dirname, "..")
export const CLI = join(ROOT, "dist/cli.js")

/** Node's arguments, as the classic hooks and the status line's launcher give them. */
export const INSTALLED = [...NodeVersion.startOption(process.version), join(ROOT, "plugin/dist/main.cjs")]

export const median = (values: ReadonlyArray<number>): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN

const homes: Array<string> = []
process.once("exit", () => homes.forEach((home) => rmSync(home, { recursive: true, force: true })))

/** Removed at exit. */
export const scratchHome = (): string => {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "wd-bench-")))
  homes.push(home)
  return home
}

/** Bare, because a variable such as NODE_EXTRA_CA_CERTS slows every start, the baseline's too. */
export const environment = (home: string): Record<string, string> => ({
  HOME: home,
  PATH: `${dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`,
  LANG: "C.UTF-8",
  TERM: "xterm-256color",
})

export interface Run {
  readonly argv: ReadonlyArray<string>
  readonly input?: string
  readonly cwd?: string
  readonly env: Record<string, string>
  /** Runs it in a network namespace of its own. Making that is not counted. */
  readonly isOffline?: boolean
}

const OFFLINE = ["unshare", "--net", ...(process.getuid?.() === 0 ? [] : ["--map-root-user"])]

/** User and system time of a command and its children, in milliseconds. Throws if it fails. */
export const cpuMs = ({ argv, isOffline = false, ...options }: Run): number => {
  const timed = ["bash", "-c", 'TIMEFORMAT="%3U %3S"; time "$@" >/dev/null', "bash", ...argv]
  const [program = "", ...args] = isOffline ? [...OFFLINE, ...timed] : timed
  const { stderr, status } = spawnSync(program, args, { ...options, encoding: "utf8" })
  if (status !== 0) throw new Error(`${argv.join(" ")} failed: ${stderr}`)
  const [user = 0, system = 0] = (stderr.trim().split("\n").at(-1) ?? "").split(" ").map(Number)
  return (user + system) * 1000
}

/** Runs the CLI once, and gives what it printed and its peak memory. */
export const peakMemory = (
  args: ReadonlyArray<string>,
  home: string,
): { readonly stdout: string; readonly megabytes: number } => {
  const probe = join(home, "peak.cjs")
  writeFileSync(probe, 'process.on("exit", () => console.error(process.resourceUsage().maxRSS))')
  const { stdout, stderr } = spawnSync(process.execPath, ["--require", probe, CLI, ...args], {
    env: environment(home),
    encoding: "utf8",
  })
  return { stdout, megabytes: Number(stderr) / 1024 }
}

/** The mean of the middle half. It is as deaf to outliers as the median, and finer where the clock counts whole milliseconds. */
export const typical = (values: ReadonlyArray<number>): number => {
  const quarter = values.length >> 2
  const middle = values.toSorted((a, b) => a - b).slice(quarter, values.length - quarter)
  return middle.reduce((sum, value) => sum + value, 0) / middle.length
}

/** The typical value of each measurement, taken in turns after two rounds that warm the caches. */
export const interleave = async (
  rounds: number,
  measurements: Readonly<Record<string, () => number | Promise<number>>>,
): Promise<(name: string) => number> => {
  const samples = new Map<string, ReadonlyArray<number>>()
  for (let round = -2; round < rounds; round++)
    for (const [name, measure] of Object.entries(measurements)) {
      const value = await measure()
      if (round >= 0) samples.set(name, [...(samples.get(name) ?? []), value])
    }
  return (name) => typical(samples.get(name) ?? [])
}

export const figure = (name: string, ms: number, baseline: string, baselineMs: number, target?: number): Figure => ({
  name,
  ratio: ms / baselineMs,
  against: `${baseline} (${ms.toFixed(1)} / ${baselineMs.toFixed(1)} ms)`,
  ...(target !== undefined && { target }),
})
