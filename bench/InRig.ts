/** Runs inside the offline rig: starts Claude Code in each way in turn, and prints the timings as JSON. */
import { execFileSync } from "node:child_process"
import { readFileSync, rmSync } from "node:fs"

export interface Run {
  readonly name: string
  readonly args: ReadonlyArray<string>
  /** Claude Code's folder, which decides what is installed. */
  readonly claude: string
}

/** The work of starting spills into the first calls, and is measured on its own. */
const WARM_UP_CALLS = 15

const rounds = Number(process.argv[2])
const runs: ReadonlyArray<Run> = JSON.parse(process.argv[3] ?? "[]")
const log = `${process.env.HOME}/requests.jsonl`
const samples: Record<string, Array<object>> = {}

// Round 0 warms the caches.
for (let round = 0; round <= rounds; round++)
  for (const { name, args, claude } of runs) {
    rmSync(log, { force: true })
    const start = performance.now()
    execFileSync("claude", args, { input: "", env: { ...process.env, CLAUDE_CONFIG_DIR: claude } })
    const wholeMs = performance.now() - start
    // Between two requests to the model lies exactly one tool call.
    const times = Array.from(readFileSync(log, "utf8").matchAll(/^\{"at":(\d+)/gm), (match) => Number(match[1]))
    const callMs = ((times.at(-1) ?? 0) - (times[WARM_UP_CALLS] ?? 0)) / (times.length - 1 - WARM_UP_CALLS)
    if (round > 0) (samples[name] ??= []).push({ wholeMs, callMs })
  }
console.log(JSON.stringify(samples))
