/** watchdeck as a user gets it: a checkout made of the working tree's files, and a rig to install it into. */
import { execFileSync } from "node:child_process"
import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { assert, type TestContext } from "vitest"
import * as Rig from "./Rig.ts"
import * as Sandbox from "./Sandbox.ts"

export const MARKETPLACE = "http://127.0.0.1:8788/.git"

const SHIPPED = ["dist", ".claude-plugin", "package.json", "package-lock.json", "LICENSE"]
const RELEASE_0_2_0 = "101fa90e73823e4f3c4c6c77481092c0c9b4dd3b"
const OLD_HOST = join(Sandbox.ROOT, "test/rig/old-host/node_modules/.bin/claude")

function need({ skip }: TestContext, isThere: boolean, reason: string) {
  if (isThere) return
  if (process.env.CI) throw new Error(`End-to-end tests may not skip in CI: ${reason}`)
  skip(reason)
}

function archive() {
  try {
    const args = ["archive", RELEASE_0_2_0, "plugin", ...SHIPPED]
    return execFileSync("git", args, { cwd: Sandbox.ROOT, maxBuffer: 1 << 28, stdio: "pipe" })
  } catch {
    return undefined
  }
}

/** Every file below a folder, with its content. */
export const snapshot = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => lstatSync(join(folder, name)).isFile())
      .map((name) => [name, readFileSync(join(folder, name), "latin1")]),
  )

/** With `classic`, the host hides its mods from `install`, as one that has none would. */
export function make(driver: Rig.Driver = "mod") {
  const rig = Rig.make(driver)
  const checkout = join(rig.home, "my code/watchdeck")
  const empty = () => {
    mkdirSync(checkout, { recursive: true })
    for (const name of [...SHIPPED, "plugin"]) rmSync(join(checkout, name), { recursive: true, force: true })
  }
  const checkOutCurrent = () => {
    empty()
    for (const name of SHIPPED) cpSync(join(Sandbox.ROOT, name), join(checkout, name), { recursive: true })
    cpSync(rig.plugin, join(checkout, "plugin"), { recursive: true })
  }
  checkOutCurrent()
  rig.write(".env", "COLOUR=blue\n")

  const host = join(Rig.TOOLS, "claude")
  const withoutMods = `#!/bin/sh\n[ "$1" = --version ] && exec echo 2.1.200\nexec '${host}' "$@"\n`
  if (driver === "classic") rig.write(join(rig.home, "old/claude"), withoutMods, 0o755)
  // A space and a quote, which every script that names this folder has to survive.
  const data = join(rig.home, "dev's data")
  const path = [`${rig.home}/old`, `${rig.home}/.local/bin`, Rig.TOOLS, rig.env.PATH].join(":")
  const variables = [`XDG_DATA_HOME=${data}`, `PATH=${path}`]
  const run = (...argv: string[]) => rig.run(["env", ...variables, ...argv])
  const succeed = async (...argv: string[]) => {
    const result = await run(...argv)
    assert.strictEqual(result.status, 0, `${argv.join(" ")}\n${result.stdout}${result.stderr}`)
    return result
  }

  return {
    ...rig,
    checkout,
    variables,
    run,
    succeed,
    data: join(data, "watchdeck"),
    settings: join(rig.home, ".claude/settings.json"),
    launcher: join(rig.home, ".local/bin/watchdeck"),
    /** The checkout's CLI, which must succeed. */
    watchdeck: (...args: string[]) => succeed("node", join(checkout, "dist/cli.js"), ...args),
    /** Runs `claude plugin …` while the checkout's commits are served at `MARKETPLACE`. */
    hostPlugin: (...args: string[]) =>
      succeed("node", join(import.meta.dirname, "git-server.mjs"), checkout, "claude", "plugin", ...args),
    checkOutCurrent,
    /** Turns the checkout into release 0.2.0. */
    checkOutOld: (test: TestContext) => {
      const input = archive()
      need(test, input !== undefined, "release 0.2.0 is not in this clone's history")
      empty()
      execFileSync("tar", ["-x", "-C", checkout], { input })
    },
    /** From now on, `claude` is a real Claude Code in which the mod cannot work. */
    useOldHost: (test: TestContext) => {
      need(test, existsSync(OLD_HOST), "the old Claude Code is not installed: run `npm ci` in test/rig/old-host")
      mkdirSync(join(rig.home, "old"))
      symlinkSync(OLD_HOST, join(rig.home, "old/claude"))
    },
    commit: () => {
      for (const args of [["init"], ["add", "--all"], ["commit", "-m", "Release"]]) rig.git("-C", checkout, ...args)
    },
    /** Has the model try `cat .env` in a session that gets the plugin only from the installation. */
    assertGuarded: async (...prefix: string[]) => {
      await succeed(...prefix, "claude", "-p", "RUN cat .env", "--allowedTools", "Bash")
      assert.match(rig.seen(), /watchdeck refused this call.*secret\.env-file/)
      assert.notInclude(rig.seen(), "COLOUR=")
    },
  }
}
