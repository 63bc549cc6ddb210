/** What the installed product costs inside the real Claude Code, in the offline rig. */
import { join } from "node:path"
import type { Run } from "../InRig.ts"
import { figure, median, ROOT, type Suite } from "../Measure.ts"
import * as Rig from "../Rig.ts"

const ROUNDS = Number(process.env.WATCHDECK_BENCH_ROUNDS ?? 21)
/** A start is short and varies much, so it gets more samples. */
const STARTS_PER_ROUND = 9
const CALLS = 60
const COMMAND = "true 'src/**/*.ts' && echo built"

type Samples = Readonly<Record<string, ReadonlyArray<{ readonly wholeMs: number; readonly callMs: number }>>>

export const measure: Suite = async () => {
  const rig = Rig.make()
  const folders = {
    bare: rig.claudeFolder("bare"),
    node: rig.claudeFolder("node", { hooks: { PreToolUse: [{ hooks: [{ type: "command", command: "node -e 0" }] }] } }),
    watchdeck: rig.installed,
  }
  const runsOf = (job: string, prompt: string, ...names: ReadonlyArray<keyof typeof folders>): ReadonlyArray<Run> =>
    names.map((name) => ({
      name: `${job} ${name}`,
      args: ["-p", prompt, "--allowedTools", "Bash"],
      claude: folders[name],
    }))
  const calls = (name: string, command: string): string => rig.play(name, Array(CALLS).fill(command))
  const runs = [
    ...Array.from({ length: STARTS_PER_ROUND }, () => runsOf("start", "Hello", "bare", "watchdeck")).flat(),
    ...runsOf("usual", calls("usual.json", COMMAND), "bare", "node", "watchdeck"),
    ...runsOf("tenfold", calls("tenfold.json", Array(10).fill(COMMAND).join("; ")), "bare", "watchdeck"),
  ]
  const samples: Samples = JSON.parse(
    rig.run("node", join(ROOT, "bench/InRig.ts"), String(ROUNDS), JSON.stringify(runs)),
  )

  const whole = (name: string): number => median((samples[name] ?? []).map(({ wholeMs }) => wholeMs))
  const added = (job: string, name: string): number =>
    median(
      (samples[`${job} ${name}`] ?? []).map(
        ({ callMs }, round) => callMs - (samples[`${job} bare`]?.[round]?.callMs ?? 0),
      ),
    )
  const perCall = (name: string, ms: number, target?: number) =>
    figure(name, ms, "what an empty Node hook adds", added("usual", "node"), target)
  return [
    perCall("watchdeck, added to a tool call", added("usual", "watchdeck"), 0.25),
    perCall("the same, with ten times the command", added("tenfold", "watchdeck")),
    figure("a whole `-p` run with watchdeck", whole("start watchdeck"), "a bare `-p` run", whole("start bare"), 1.6),
  ]
}
