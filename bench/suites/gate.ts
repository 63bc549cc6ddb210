/** The classic gate, started as the host starts it, in a real repository with a session under way. */
import { execFileSync } from "node:child_process"
import { mkdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { INSTALLED, cpuMs, environment, figure, interleave, ROOT, scratchHome, type Suite } from "../Measure.ts"
import * as Peers from "../Peers.ts"

const COMMAND = "git status --short && grep -rn 'TODO' src | head -20"

export const measure: Suite = async () => {
  const home = scratchHome()
  const cwd = join(home, "project")
  const env = { ...environment(home), CLAUDE_PID: String(process.pid) }
  mkdirSync(cwd)
  execFileSync("git", ["init", "-q"], { cwd, env })
  const recorded: object = JSON.parse(readFileSync(join(ROOT, "test/fixtures/payloads/PreToolUse.bash.json"), "utf8"))
  const run = (command: string, ...argv: ReadonlyArray<string>) => {
    const input = JSON.stringify({ ...recorded, cwd, tool_input: { command } })
    return () => cpuMs({ argv: [process.execPath, ...argv], input, cwd, env, isOffline: true })
  }
  const ms = await interleave(101, {
    bare: run("", "-e", "0"),
    usual: run(COMMAND, ...INSTALLED, "hook", "PreToolUse"),
    tenfold: run(Array(10).fill(COMMAND).join("; "), ...INSTALLED, "hook", "PreToolUse"),
    peer: run(COMMAND, join(Peers.install(), "cc-safety-net"), "hook", "--claude-code"),
  })
  return [
    figure("classic gate, CPU", ms("usual"), "`node -e 0`", ms("bare")),
    figure("classic gate, with ten times the command", ms("tenfold"), "the same", ms("bare")),
    figure("cc-safety-net 2.4.5", ms("peer"), "the same", ms("bare")),
    figure("classic gate, against cc-safety-net", ms("usual"), "its CPU time", ms("peer"), 0.75),
  ]
}
