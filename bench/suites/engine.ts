/** The engine's memory over 1,000 tool calls, and its processor time while its session is idle. Linux only. */
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { Suite } from "../Measure.ts"
import * as Rig from "../Rig.ts"

const CALLS = 1000
const EARLY_CALL = 200
const MEMORY_LIMIT_MB = 60
const IDLE_SECONDS = 60
const SETTLE_SECONDS = 30

/** The beacon names the engine's process. */
const FIND_ENGINE = `engine=$(sed -n 's/.*"engine":{"pid":\\([0-9]*\\).*/\\1/p' "$HOME"/.local/state/watchdeck/beacons/*.json)`

const IDLE = `tmux new-session -d -x 140 -y 40 claude
sleep 5; tmux send-keys "RUN true"; sleep 1; tmux send-keys Enter; sleep ${SETTLE_SECONDS}
${FIND_ENGINE}
spent() { awk '{ sum += $1 } END { printf "%.0f\\n", sum }' /proc/$engine/task/*/schedstat; }
spent; sleep ${IDLE_SECONDS}; spent
tmux kill-server; sleep 1`

export const measure: Suite = async () => {
  const rig = Rig.make()
  const inRig = (...argv: ReadonlyArray<string>): string =>
    rig.run("env", `CLAUDE_CONFIG_DIR=${rig.installed}`, ...argv)
  const [sampler, samples] = [join(rig.home, "sample.sh"), join(rig.home, "samples")]
  writeFileSync(sampler, `${FIND_ENGINE}\nawk '/RssAnon/ { print $2 }' /proc/$engine/status >>${samples}`)
  const commands = Array.from({ length: CALLS + 1 }, (_, call) =>
    call >= EARLY_CALL && call % 50 === 0 ? `sh ${sampler}` : `true 'src/**/*.ts' && echo built ${call}`,
  )
  inRig("claude", "-p", "Hello")
  inRig("claude", "-p", rig.play("calls.json", commands), "--allowedTools", "Bash")
  const megabytes = readFileSync(samples, "utf8")
    .trim()
    .split("\n")
    .map((line) => Number(line) / 1024)
  const [first, last] = [megabytes.slice(0, megabytes.length >> 1), megabytes.slice(megabytes.length >> 1)]
  const [early, late] = [Math.max(...first), Math.max(...last)]
  const [before = 0, after = 0] = inRig("sh", "-c", IDLE).trim().split("\n").map(Number)
  return [
    {
      name: "the engine's private memory, at most",
      ratio: Math.max(early, late) / MEMORY_LIMIT_MB,
      against: `${MEMORY_LIMIT_MB} MB (${megabytes.map((size) => size.toFixed(0)).join(" ")} MB)`,
      target: 1,
    },
    {
      name: "its peak in calls 600 to 1,000",
      ratio: late / early,
      against: "its peak in calls 200 to 600",
      target: 1.1,
    },
    { name: "the idle engine", ratio: (after - before) / 1e9 / IDLE_SECONDS, against: "one core", target: 0.005 },
  ]
}
