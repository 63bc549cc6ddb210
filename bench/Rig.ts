/** A throwaway home in the offline rig, with watchdeck installed as a user installs it. */
import { execFileSync } from "node:child_process"
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { CLI, ROOT, scratchHome } from "./Measure.ts"

export const make = () => {
  const home = scratchHome()
  const project = join(home, "project")
  mkdirSync(project)
  const run = (...argv: ReadonlyArray<string>): string =>
    execFileSync(join(ROOT, "test/rig/offline"), [home, ...argv], {
      cwd: project,
      env: { ...process.env, TOOLS: join(ROOT, "node_modules/.bin") },
      encoding: "utf8",
      input: "",
      stdio: "pipe",
    })
  run("git", "init", "--quiet")

  /** A folder for `CLAUDE_CONFIG_DIR`, past the first-run questions. */
  const claudeFolder = (name: string, settings: object = {}): string => {
    const folder = join(home, name)
    mkdirSync(folder)
    copyFileSync(join(home, ".claude.json"), join(folder, ".claude.json"))
    writeFileSync(join(folder, "settings.json"), JSON.stringify(settings))
    return folder
  }
  const installed = claudeFolder("installed")
  run("env", `CLAUDE_CONFIG_DIR=${installed}`, "node", CLI, "install")

  /** The prompt that has the model run these commands, one call each. */
  const play = (name: string, commands: ReadonlyArray<string>): string => {
    writeFileSync(join(home, name), JSON.stringify(commands.map((command) => ({ tool: "Bash", input: { command } }))))
    return `PLAY ${join(home, name)}`
  }
  return { home, run, claudeFolder, installed, play }
}
