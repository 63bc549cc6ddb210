/** Drives the real Claude Code in the offline rig: loopback only, a throwaway home, a scripted model. */
import { execFile, execFileSync, spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { beforeEach, describe, onTestFinished } from "vitest"
import * as Sandbox from "./Sandbox.ts"

export const OFFLINE = join(Sandbox.ROOT, "test/rig/offline")
export const TOOLS = join(Sandbox.ROOT, "node_modules/.bin")
export const DRIVERS = ["mod", "classic"] as const
export type Driver = (typeof DRIVERS)[number]
/** Options that give Claude Code managed settings. What they set does not matter. */
export const MANAGED = ["--managed-settings", '{"permissions": {"deny": ["WebSearch"]}}']

function findObstacle() {
  const works = (script: string) =>
    spawnSync("sh", ["-c", script], { env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` } }).status === 0
  if (process.env.WITHOUT_RIG) return "WITHOUT_RIG is set, and this needs the offline rig"
  if (process.platform !== "linux") return "the offline rig needs Linux"
  if (!existsSync(join(TOOLS, "claude"))) return "Claude Code is not in node_modules"
  if (!works("command -v tmux")) return "tmux is not installed"
  if (!works("command -v ip")) return "iproute2 is not installed"
  if (!works(`unshare --net ${process.getuid() === 0 ? "" : "--map-root-user"} ip link set lo up`))
    return "unshare cannot make a network namespace"
}

/** A suite that needs the rig. Where it cannot run, its tests skip and say why; in CI they fail, unless WITHOUT_RIG is set. */
export function suite(name: string, body: () => void) {
  const obstacle = findObstacle()
  describe(name, () => {
    beforeEach(({ skip }) => {
      if (obstacle && process.env.CI && !process.env.WITHOUT_RIG)
        throw new Error(`End-to-end tests may not skip in CI: ${obstacle}`)
      if (obstacle) skip(obstacle)
    })
    body()
  })
}

/**
 * Polls until `probe` gives something truthy. It may throw meanwhile, as when a file goes between listing and reading.
 * A slow probe gets longer pauses, to leave time for what it awaits.
 */
export async function until<A>(
  probe: () => A | Promise<A>,
  what: () => string = () => String(probe),
  timeoutMs = 90_000,
) {
  let cause: unknown
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline;) {
    const start = Date.now()
    try {
      const found = await probe()
      if (found) return found
      cause = undefined
    } catch (error) {
      cause = error
    }
    await sleep(Math.min(500, Math.max(100, 3 * (Date.now() - start))))
  }
  throw new Error(`Waited in vain for ${what()}`, { cause })
}

export function make(driver: Driver = "mod") {
  const box = Sandbox.make()
  const plugin = join(box.home, "plugin")
  // A copy, since the host writes into it. Without `modules` it is the plugin as a host without mods sees it.
  cpSync(join(Sandbox.ROOT, "plugin"), plugin, { recursive: true })
  if (driver === "classic") {
    const file = join(plugin, "hooks/hooks.json")
    writeFileSync(file, JSON.stringify({ hooks: JSON.parse(readFileSync(file, "utf8")).hooks }))
  }
  const plugins = ["--plugin-dir", plugin, ...(driver === "classic" ? ["--plugin-dir", `${plugin}/classic`] : [])]
  const launch = { cwd: box.project, env: { ...process.env, TOOLS, TERM: "xterm-256color" } }
  let serial = 0

  /** Runs any command in the rig, to its end. */
  const run = (argv: string[]) =>
    new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
      execFile(OFFLINE, [box.home, ...argv], launch, (error, stdout, stderr) =>
        resolve({ status: error ? Number(error.code) || 1 : 0, stdout, stderr }),
      ).stdin.end()
    })

  /** Every request that the model got. */
  const requests = () => {
    const log = join(box.home, "requests.jsonl")
    return (existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : []).map((line) => JSON.parse(line))
  }

  /** The same without the host's requests for a title, which repeat a prompt and can come at any time. */
  const turns = () => requests().filter(({ messages }) => !JSON.stringify(messages).includes("Write the title"))

  const socket = join(box.home, "tmux.sock")
  const tmux = (...args: string[]) =>
    execFileSync("tmux", ["-u", "-S", socket, ...args], {
      encoding: "utf8",
      env: { ...box.env, PATH: `${TOOLS}:${box.env.PATH}` },
    })

  // The tmux server lives inside the rig, so all that it starts does too. It ends when our end of its stdin closes.
  let server: Promise<unknown> | undefined
  const serve = () => {
    const script =
      'tmux -u -S "$1" -f /dev/null start-server \\; set -g exit-empty off \\; set -g escape-time 0; echo up; cat >/dev/null; tmux -S "$1" kill-server; sleep 0.5'
    const child = spawn(OFFLINE, [box.home, "sh", "-c", script, "sh", socket], {
      ...launch,
      stdio: ["pipe", "pipe", "inherit"],
    })
    onTestFinished(async () => {
      child.stdin.end()
      await once(child, "exit")
    })
    return once(child.stdout, "data")
  }

  /** Starts a command in a terminal of its own. */
  const terminal = async (
    argv: string[],
    { columns = 140, rows = 50, cwd = box.project, name = `t${++serial}` } = {},
  ) => {
    await (server ??= serve())
    const pane = tmux(
      "new-session",
      "-d",
      "-P",
      "-F",
      "#{pane_id}",
      "-s",
      name,
      "-x",
      `${columns}`,
      "-y",
      `${rows}`,
      "-c",
      cwd,
      "env",
      ...argv,
    ).trim()
    const screen = (...flags: string[]) => tmux("capture-pane", "-p", ...flags, "-t", pane)
    const has = (wanted: string | RegExp) =>
      typeof wanted === "string" ? screen().includes(wanted) : wanted.test(screen())
    /** The screen without its spinners and clocks. */
    const words = () => screen().replace(/[^a-z❯]/gi, "")
    const press = async (...keys: string[]) => {
      for (const key of keys) {
        await sleep(500)
        // The host drops a key that arrives in the instant a dialog appears, so an answer without effect is repeated.
        const isAnswer = /^(\d|Escape)$/.test(key) && has("Esc to cancel")
        const before = words()
        for (let tries = 0; tries < 3; tries++) {
          tmux("send-keys", "-t", pane, key)
          if (!isAnswer || (await until(() => words() !== before, String, 5000).catch(() => false))) break
        }
      }
    }
    return {
      pane,
      screen,
      press,
      shows: (wanted: string | RegExp) =>
        until(
          () => has(wanted) && screen(),
          () => `${wanted} on this screen:\n${screen()}`,
        ),
      hides: (unwanted: string | RegExp) =>
        until(
          () => !has(unwanted),
          () => `${unwanted} to leave this screen:\n${screen()}`,
        ),
      submit: async (text: string) => {
        const before = words()
        tmux("send-keys", "-t", pane, "-l", "--", text)
        // A busy host would read the text and Enter together, and take both for a paste.
        if (/[a-z]/i.test(text)) await until(() => words() !== before, String, 5000).catch(() => {})
        await press("Enter")
      },
    }
  }

  return {
    ...box,
    plugin,
    plugins,
    run,
    requests,
    turns,
    tmux,
    terminal,
    /** The conversation in the newest request, as one text. */
    seen: () => JSON.stringify(turns().at(-1)?.messages ?? []),
    /** The prompt that has the model play these steps. test/rig/README.md lists their forms. */
    play: (steps: object[]) => `PLAY ${box.write(join(box.home, `play-${++serial}.json`), JSON.stringify(steps))}`,
    /** Has watchdeck run this shell script in place of Node. `rest` follows the script's path in the record. */
    recordNode: (script: string, rest = "") =>
      box.write(
        join(box.home, ".local/share/watchdeck/node"),
        box.write(join(box.home, "recorded-node"), `#!/bin/sh\n${script}\n`, 0o755) + rest,
      ),
    /** One `-p` run. */
    print: (prompt: string, ...args: string[]) => run(["claude", "-p", prompt, ...plugins, ...args]),
    /** An interactive session, ready for its first prompt. */
    session: async (args = ["--permission-mode", "default"], options = {}) => {
      const opened = await terminal(["claude", ...plugins, ...args], options)
      await opened.shows(/^❯/m)
      await sleep(700)
      return opened
    },
  }
}
