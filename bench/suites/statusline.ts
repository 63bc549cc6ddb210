/** CPU time of one refresh, in a git working copy and with two peers running. WATCHDECK_BENCH_PEERS=0 leaves out the other tools. */
import { execFileSync } from "node:child_process"
import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import {
  INSTALLED,
  cpuMs,
  environment,
  type Figure,
  figure,
  interleave,
  ROOT,
  scratchHome,
  type Suite,
} from "../Measure.ts"
import * as Peers from "../Peers.ts"

const SIZES = { "100 KB": 100_000, "50 MB": 50_000_000 }
const PEERS = 2
const NODE = process.execPath

const fixture = (name: string): string => readFileSync(join(ROOT, "test/fixtures/payloads", name), "utf8")

/** The recorded session over and over, each time with new message ids. */
const transcriptOf = (bytes: number): string => {
  const session = fixture("transcript.jsonl")
  return Array.from({ length: Math.ceil(bytes / session.length) }, (_, round) =>
    session.replaceAll('"msg_', `"msg_${round}_`),
  ).join("")
}

const scene = (bytes: number, peers = PEERS) => {
  const home = scratchHome()
  const cwd = join(home, "project")
  const env = { ...environment(home), COLUMNS: "160", CLAUDE_PID: String(process.pid) }
  const session = { session_id: "bench", transcript_path: join(home, ".claude/projects/project/bench.jsonl"), cwd }
  mkdirSync(dirname(session.transcript_path), { recursive: true })
  writeFileSync(session.transcript_path, transcriptOf(bytes))
  execFileSync("git", ["init", "--quiet", cwd], { env, stdio: "ignore" })
  for (const session_id of ["bench", ...Array.from({ length: peers }, (_, index) => `peer-${index}`)]) {
    const input = JSON.stringify({ ...session, session_id, hook_event_name: "SessionStart" })
    execFileSync(NODE, [...INSTALLED, "hook"], { env, input })
  }
  const payload = {
    ...JSON.parse(fixture("StatusLine.mid-session.json")),
    ...session,
    workspace: { current_dir: cwd, project_dir: cwd },
  }
  const time = (argv: ReadonlyArray<string>): number =>
    cpuMs({ argv, cwd, env, input: JSON.stringify(payload), isOffline: true })
  const reply = (): void => void (payload.context_window.current_usage.input_tokens += 1)
  const configure = (...words: ReadonlyArray<string>): void =>
    void execFileSync(NODE, [...INSTALLED, "config", "set", ...words], { env })
  return { time, reply, configure }
}

const ours = async (): Promise<ReadonlyArray<Figure>> => {
  const [small, large] = [scene(SIZES["100 KB"]), scene(SIZES["50 MB"])]
  const [replied, themed, crowded] = [
    scene(SIZES["100 KB"]),
    scene(SIZES["100 KB"]),
    scene(SIZES["100 KB"], 10 * PEERS),
  ]
  themed.configure("theme", "operator")
  themed.configure("profile", "strict")
  const refresh =
    ({ time }: typeof small) =>
    () =>
      time([NODE, ...INSTALLED, "statusline"])
  const ms = await interleave(101, {
    bare: () => small.time([NODE, "-e", "0"]),
    small: refresh(small),
    large: refresh(large),
    themed: refresh(themed),
    replied: () => {
      replied.reply()
      return refresh(replied)()
    },
    crowded: refresh(crowded),
  })
  const ratio = (name: string, of: string) => figure(name, ms(of), "node -e 0", ms("bare"))
  return [
    ratio("statusline, 100 KB transcript", "small"),
    ratio("statusline, 50 MB transcript", "large"),
    ratio("statusline with settings, in the theme that has every segment", "themed"),
    ratio("statusline that stores a new reading", "replied"),
    ratio("statusline with ten times the peers", "crowded"),
  ]
}

const theirs = async (size: string, bytes: number, bin: string): Promise<ReadonlyArray<Figure>> => {
  const { time } = scene(bytes)
  const tools = {
    ccstatusline: [join(bin, "ccstatusline")],
    ccusage: [join(bin, "ccusage"), "statusline", "--offline", "--no-cache"],
    "ccusage from its cache": [join(bin, "ccusage"), "statusline", "--offline", "--refresh-interval", "3600"],
  }
  const runs = Object.entries({ bare: ["-e", "0"], ...tools }).map(([name, args]) => [
    name,
    () => time([NODE, ...args]),
  ])
  const ms = await interleave(5, Object.fromEntries(runs))
  const cached = await interleave(41, {
    ours: () => time([NODE, ...INSTALLED, "statusline"]),
    theirs: () => time([NODE, ...tools["ccusage from its cache"]]),
  })
  return [
    ...Object.keys(tools).map((name) => figure(`${name}, ${size} transcript`, ms(name), "node -e 0", ms("bare"))),
    figure(`statusline, ${size} transcript`, cached("ours"), "ccusage from its cache", cached("theirs"), 1),
  ]
}

export const measure: Suite = async () => {
  const bin = process.env.WATCHDECK_BENCH_PEERS === "0" ? undefined : Peers.install()
  const figures = [...(await ours())]
  if (bin !== undefined)
    for (const [size, bytes] of Object.entries(SIZES)) figures.push(...(await theirs(size, bytes, bin)))
  return figures
}
