import { execFileSync } from "node:child_process"
import { mkdirSync, rmSync, symlinkSync } from "node:fs"
import { pathToFileURL } from "node:url"
import { assert, it } from "vitest"
import * as Release from "../support/Release.ts"
import * as Rig from "../support/Rig.ts"

/** A folder for the PATH that has Claude Code and no Node. */
function withoutNode(box) {
  const bin = `${box.home}/bare`
  mkdirSync(bin)
  for (const name of ["claude", "sh", "bash", "git", "cat"]) {
    const env = { PATH: `${Rig.TOOLS}:${box.env.PATH}` }
    symlinkSync(execFileSync("sh", ["-c", `command -v ${name}`], { env, encoding: "utf8" }).trim(), `${bin}/${name}`)
  }
  return bin
}

Rig.suite("packaging", () => {
  it.each(["npm pack", "git URL"])("a global install from %s leads to a guarded session", async (source) => {
    const box = Release.make()
    const prefix = `${box.home}/npm prefix`
    box.commit()
    const spec =
      source === "npm pack"
        ? `${box.project}/${(await box.succeed("npm", "pack", "--silent", box.checkout)).stdout.trim()}`
        : `git+${pathToFileURL(box.checkout).href}`
    await box.succeed("npm", "install", "--global", "--offline", "--prefix", prefix, spec)
    rmSync(box.checkout, { recursive: true })
    await box.succeed(`${prefix}/bin/watchdeck`, "install")
    // As when a version manager drops a Node together with its global packages.
    rmSync(prefix, { recursive: true })
    await box.assertGuarded()
    assert.include((await box.succeed("watchdeck", "install")).stdout, "installed")
  })

  it("a change of Node breaks nothing, and with no Node at all the user is told how to mend it", async () => {
    const box = Release.make("classic")
    await box.watchdeck("install")
    const bin = withoutNode(box)
    await box.assertGuarded(`PATH=${bin}`)

    const tooOld = box.write(`${box.home}/old node/node`, "#!/bin/sh\nexit 9\n", 0o755)
    await box.assertGuarded(`PATH=${box.home}/old node:${bin}`)
    rmSync(tooOld)

    box.write(`${box.data}/node`, `${box.home}/a Node that is gone\n`)
    await box.assertGuarded()
    await box.succeed("watchdeck", "--version")

    await box.succeed(`PATH=${bin}`, "claude", "-p", "RUN cat .env", "--allowedTools", "Bash")
    assert.include(box.seen(), "Install Node 20.19 or later")
    assert.notInclude(box.seen(), "COLOUR=")
    assert.include((await box.run(`PATH=${bin}`, box.launcher, "ls")).stderr, "Install Node 20.19 or later")
  })
})
