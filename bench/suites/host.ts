/** What the plugin costs inside the real Claude Code, in the offline rig. */
import { execFileSync } from "node:child_process"
import { cpSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { rolldown } from "rolldown"
import * as Purity from "../../scripts/bundle/Purity.ts"
import * as Tables from "../../scripts/bundle/Tables.ts"
import { figure, median, ROOT, scratchHome, type Suite } from "../Measure.ts"

const ROUNDS = 7
const CALLS = 60
const COMMAND = "true 'src/**/*.ts' && echo built"

/** The three hooks that any mod needs to refuse, hold and mask a call, doing nothing. */
const EMPTY_MOD = `export const register = (on) => {
  on("tool.check", ($, e, next) => next(e))
  on("tool.run", ($, e, next) => next(e))
  on("session.append", { door: "tool-result" }, ($, e, next) => next(e))
}`

const librariesMod = async (): Promise<string> => {
  const build = await rolldown({ input: join(ROOT, "bench/LibrariesMod.ts"), plugins: [Tables.defer, Purity.declare] })
  return (await build.generate({ format: "esm", minify: true, comments: false })).output[0].code
}

const LIBRARIES_MOD = `import { judge } from "./libraries.js"
export const register = (on) => {
  on("tool.check", async ($, e, next) => (await judge(e.input), next(e)))
}`

type Samples = Readonly<Record<string, ReadonlyArray<{ readonly wholeMs: number; readonly callMs: number }>>>

export const measure: Suite = async () => {
  const home = scratchHome()
  const shipped: { readonly modules: unknown } = JSON.parse(readFileSync(join(ROOT, "plugin/hooks/hooks.json"), "utf8"))
  const commandHook = (command: string) => [{ hooks: [{ type: "command", command }] }]
  const variant = (
    name: string,
    hooks: object,
    files: Readonly<Record<string, string>> = {},
  ): ReadonlyArray<string> => {
    cpSync(join(ROOT, "plugin"), join(home, name), { recursive: true })
    writeFileSync(join(home, name, "hooks/hooks.json"), JSON.stringify(hooks))
    for (const [file, code] of Object.entries(files)) writeFileSync(join(home, name, "hooks", file), code)
    return ["--plugin-dir", join(home, name)]
  }
  const plugins = {
    bare: [],
    node: variant("node", { hooks: { PreToolUse: commandHook("node -e 0") } }),
    plugin: variant("plugin", shipped),
    mod: variant("mod", { modules: shipped.modules }),
    floor: variant(
      "floor",
      {
        modules: ["./empty.js"],
        hooks: { PreToolUse: commandHook("exit 0"), PostToolUse: commandHook("exit 0") },
      },
      { "empty.js": EMPTY_MOD },
    ),
    libraries: variant(
      "libraries",
      { modules: ["./idle.js"] },
      { "idle.js": LIBRARIES_MOD, "libraries.js": await librariesMod() },
    ),
  }
  const script = (name: string, command: string): string => {
    writeFileSync(
      join(home, name),
      JSON.stringify(Array.from({ length: CALLS }, () => ({ tool: "Bash", input: { command } }))),
    )
    return `PLAY ${join(home, name)}`
  }
  const runsOf = (job: string, prompt: string, ...names: ReadonlyArray<keyof typeof plugins>) =>
    names.map((name) => [`${job} ${name}`, ["-p", prompt, "--allowedTools", "Bash", ...plugins[name]]])
  const runs = [
    ...runsOf("start", "Hello", "bare", "plugin", "libraries"),
    ...runsOf("usual", script("usual.json", COMMAND), "bare", "node", "plugin", "mod", "floor"),
    ...runsOf("tenfold", script("tenfold.json", Array(10).fill(COMMAND).join("; ")), "bare", "plugin"),
  ]
  const samples: Samples = JSON.parse(
    execFileSync(
      join(ROOT, "test/rig/offline"),
      [home, "node", join(ROOT, "bench/InRig.ts"), String(ROUNDS), JSON.stringify(runs)],
      {
        cwd: home,
        env: { ...process.env, TOOLS: join(ROOT, "node_modules/.bin") },
        encoding: "utf8",
      },
    ),
  )

  const whole = (name: string): number => median((samples[name] ?? []).map(({ wholeMs }) => wholeMs))
  const added = (job: string, plugin: string): number =>
    median(
      (samples[`${job} ${plugin}`] ?? []).map(
        ({ callMs }, round) => callMs - (samples[`${job} bare`]?.[round]?.callMs ?? 0),
      ),
    )
  const perCall = (name: string, ms: number, target?: number) =>
    figure(name, ms, "what an empty Node hook adds", added("usual", "node"), target)
  return [
    perCall("the plugin with its mod, added to a tool call", added("usual", "plugin"), 0.25),
    perCall("the same, with ten times the command", added("tenfold", "plugin")),
    perCall("the mod alone, without the classic hooks that step aside", added("usual", "mod"), 0.25),
    perCall("a mod and two classic hooks that do nothing", added("usual", "floor")),
    figure("a whole `-p` run with the plugin", whole("start plugin"), "a bare `-p` run", whole("start bare"), 2),
    figure(
      "with a mod that only loads Effect, Schema and the Bash parser",
      whole("start libraries"),
      "the same",
      whole("start bare"),
    ),
  ]
}
