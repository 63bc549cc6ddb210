import { execFileSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { assert, it } from "vitest"
import * as Sandbox from "../support/Sandbox.ts"

const json = (path: string) => JSON.parse(readFileSync(`${Sandbox.ROOT}/${path}`, "utf8"))

it("package.json, its lockfile, both plugin.json and --version agree", () => {
  const { version } = json("package.json")
  assert.strictEqual(json("plugin/.claude-plugin/plugin.json").version, version)
  assert.strictEqual(json("plugin/classic/.claude-plugin/plugin.json").version, version)
  assert.strictEqual(json("package-lock.json").version, version)
  assert.include(Sandbox.make().cli(["--version"]).stdout, version)
})

it("has no script that npm would run on an install from git", () =>
  assert.doesNotHaveAnyKeys(json("package.json").scripts, [
    "prepare",
    "build",
    "prepack",
    "preinstall",
    "install",
    "postinstall",
  ]))

it("bash completes a command, and there are scripts for zsh and fish", () => {
  const { cli, write } = Sandbox.make()
  const script = write("completions.bash", cli(["--completions", "bash"]).stdout)
  const complete = `. "$1"; COMP_WORDS=(watchdeck unin); COMP_CWORD=1; COMP_LINE="watchdeck unin"; COMP_POINT=14
    $(complete -p watchdeck | sed 's/.*-F \\([^ ]*\\).*/\\1/') watchdeck unin watchdeck; echo "\${COMPREPLY[@]}"`
  assert.strictEqual(execFileSync("bash", ["-c", complete, "bash", script], { encoding: "utf8" }), "uninstall\n")
  for (const shell of ["zsh", "fish"]) assert.include(cli(["--completions", shell]).stdout, "uninstall")
})

it.each([[[]], [["install"]], [["uninstall"]], [["doctor"]], [["config"]], [["config", "set"]]])(
  "--help has examples for %j",
  (words) => assert.match(Sandbox.make().cli([...words, "--help"]).stdout, /EXAMPLES[^]*watchdeck /),
)
