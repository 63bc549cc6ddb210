/** A tmux server of the test's own, with its socket in the sandbox. */
import { execFileSync, spawnSync } from "node:child_process"
import { onTestFinished } from "vitest"
import type { Sandbox } from "../support/Sandbox.ts"

export function start(box: Sandbox, label: string) {
  const env = { ...box.env, PATH: `${box.home}/bin:${box.env.PATH}`, TMUX_TMPDIR: box.home }
  const tmux = (...args: string[]) =>
    execFileSync("tmux", ["-u", "-L", label, "-f", "/dev/null", ...args], { env, encoding: "utf8" }).trimEnd()
  onTestFinished(() => void spawnSync("tmux", ["-L", label, "kill-server"], { env }))
  tmux("start-server", ";", "set", "-g", "exit-empty", "off", ";", "set", "-g", "escape-time", "0")

  /** Runs a tmux command that makes a pane, and gives what a program in that pane would record. */
  const pane = (command: string, ...args: string[]) => {
    const format = "#{socket_path},#{pid},0 #{pane_id} #{pane_tty}"
    const [TMUX, TMUX_PANE, tty] = tmux(command, "-d", "-P", "-F", format, ...args).split(" ")
    return { TMUX, TMUX_PANE, tty }
  }
  return { env, tmux, pane }
}
