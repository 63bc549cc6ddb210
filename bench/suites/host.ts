/** What the mod costs inside the real Claude Code, in the offline rig. */
import { execFileSync } from "node:child_process"
import { cpSync, mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { figure, median, ROOT, scratchHome, type Suite } from "../Measure.ts"

const ROUNDS = Number(process.env.ROUNDS ?? 9)
const CALLS = 40
const COMMAND = "true 'src/**/*.ts' && echo built"

const emptyHookPlugin = (folder: string): string => {
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: "node -e 0" }] }] }
  for (const name of ["hooks", ".claude-plugin"]) mkdirSync(join(folder, name), { recursive: true })
  writeFileSync(join(folder, ".claude-plugin/plugin.json"), JSON.stringify({ name: "empty", version: "1.0.0" }))
  writeFileSync(join(folder, "hooks/hooks.json"), JSON.stringify({ hooks }))
  return folder
}

export const measure: Suite = async () => {
  const home = scratchHome()
  cpSync(join(ROOT, "plugin"), join(home, "watchdeck"), { recursive: true })
  const plugins = {
    bare: [],
    mod: ["--plugin-dir", join(home, "watchdeck")],
    hook: ["--plugin-dir", emptyHookPlugin(join(home, "empty"))],
  }
  const script = (name: string, command: string): string => {
    writeFileSync(
      join(home, name),
      JSON.stringify(Array.from({ length: CALLS }, () => ({ tool: "Bash", input: { command } }))),
    )
    return `PLAY ${join(home, name)}`
  }
  const prompts = {
    start: "Hello",
    usual: script("usual.json", COMMAND),
    tenfold: script("tenfold.json", Array(10).fill(COMMAND).join("; ")),
  }
  const runs = Object.entries(prompts).flatMap(([job, prompt]) =>
    Object.entries(plugins).map(([plugin, flags]) => [
      `${job} ${plugin}`,
      ["-p", prompt, "--allowedTools", "Bash", ...flags],
    ]),
  )
  const output = execFileSync(
    join(ROOT, "test/rig/offline"),
    [home, "node", join(ROOT, "bench/InRig.ts"), String(ROUNDS), JSON.stringify(runs)],
    {
      cwd: home,
      env: { ...process.env, TOOLS: join(ROOT, "node_modules/.bin") },
      encoding: "utf8",
    },
  )
  const samples: Record<string, ReadonlyArray<{ readonly wholeMs: number; readonly callMs: number }>> = JSON.parse(
    output,
  )
  const whole = (name: string): number => median((samples[name] ?? []).map(({ wholeMs }) => wholeMs))
  const added = (job: string, plugin: string): number =>
    median(
      (samples[`${job} ${plugin}`] ?? []).map(
        ({ callMs }, round) => callMs - (samples[`${job} bare`]?.[round]?.callMs ?? 0),
      ),
    )
  return [
    figure(
      "mod, added to a tool call",
      added("usual", "mod"),
      "what an empty Node hook adds",
      added("usual", "hook"),
      0.25,
    ),
    figure("mod, with ten times the command", added("tenfold", "mod"), "the same", added("tenfold", "hook")),
    figure("mod, a whole `-p` run", whole("start mod"), "a bare `-p` run", whole("start bare"), 2),
  ]
}
