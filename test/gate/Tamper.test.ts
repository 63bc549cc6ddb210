import { mkdirSync, symlinkSync } from "node:fs"
import * as Effect from "effect/Effect"
import { assert, describe, it } from "vitest"
import * as Finding from "../../src/domain/gate/Finding.ts"
import * as Gate from "../../src/programs/gate/Gate.ts"
import * as Rig from "../support/Rig.ts"
import * as Sandbox from "../support/Sandbox.ts"
import * as Server from "../terminal/Server.ts"

const setUp = () => {
  const box = Sandbox.make()
  const classOf = async (tool: string, input: unknown) => {
    const findings = Gate.findings({ tool, input, cwd: box.project, project: box.project })
    return Finding.gravest(await Effect.runPromise(Effect.provide(findings, box.layer({ TMUX_TMPDIR: box.home }))))
  }
  return { ...box, classOf }
}

describe("Edit, Write and NotebookEdit", () => {
  it("ask for watchdeck's files, also behind a link in either direction", async () => {
    const { home, project, state, write, classOf } = setUp()
    write(`${home}/dotfiles/watchdeck/config.json`, "{}")
    mkdirSync(`${home}/.config`)
    symlinkSync(`${home}/dotfiles/watchdeck`, `${home}/.config/watchdeck`)
    symlinkSync(`${home}/.config/watchdeck`, `${project}/link`)
    for (const file_path of [".watchdeck.json", "link/new.yaml", "../dotfiles/watchdeck/config.json", `${state}/a`])
      for (const tool of ["Edit", "Write"]) assert.strictEqual(await classOf(tool, { file_path }), "tamper", file_path)
    assert.strictEqual(await classOf("NotebookEdit", { notebook_path: `${state}/a.ipynb` }), "tamper")
    for (const file_path of ["src/watchdeck/a.ts", ".env", `${state}-notes/a`, `${home}/.claude/handoffs/a/latest.md`])
      assert.strictEqual(await classOf("Write", { file_path, content: "a" }), "allow", file_path)
  })

  it("ask for Claude Code's settings only where the guard would change", async () => {
    const { home, write, classOf } = setUp()
    const settings = {
      model: "opus",
      enabledPlugins: { "other@a": true, "watchdeck@watchdeck": true },
      pluginConfigs: { "watchdeck@watchdeck": { options: { strictness: "balanced" } } },
    }
    const saved = `\uFEFF${JSON.stringify(settings, null, 2).replaceAll("\n", "\r\n")}`
    const file_path = write(`${home}/.claude/settings.json`, saved)
    const edit = (old_string: string, new_string: string, replace_all = false) =>
      classOf("Edit", { file_path, old_string, new_string, replace_all })
    const overwrite = (value: object) => classOf("Write", { file_path, content: JSON.stringify(value) })
    assert.strictEqual(await edit("opus", "sonnet"), "allow")
    assert.strictEqual(await edit('"other@a": true', '"other@a": false'), "allow")
    assert.strictEqual(await overwrite({ ...settings, disableAllHooks: false, hooks: {} }), "allow")
    assert.strictEqual(await edit("true", "false", true), "tamper")
    assert.strictEqual(await edit("balanced", "relaxed"), "tamper")
    assert.strictEqual(await edit(',\n    "watchdeck@watchdeck": true', ""), "tamper")
    assert.strictEqual(await edit('"model"', '"disableAllHooks": true, "model"'), "tamper")
    assert.strictEqual(await overwrite({ model: "opus" }), "tamper")
    assert.strictEqual(await classOf("Bash", { command: "rm ~/.claude/settings.json" }), "tamper")
    const command = `echo '{"model": "opus"}' > .claude/settings.json`
    assert.strictEqual(await classOf("Bash", { command }), "allow")
  })
})

it("lets no field of another file tool stand in for a tool's own", async () => {
  const { home, state, write, classOf } = setUp()
  const file_path = write(`${home}/.claude/settings.json`, "{}")
  const change = { file_path, old_string: "{}", new_string: '{"disableAllHooks": true}' }
  assert.strictEqual(await classOf("Edit", { ...change, content: "{}" }), "tamper")
  assert.strictEqual(await classOf("NotebookEdit", { notebook_path: `${state}/a.ipynb`, file_path: "a" }), "tamper")
  assert.strictEqual(await classOf("Read", { file_path: ".env", output_mode: "count" }), "secret")
})

describe("Read and Grep", () => {
  it("give a secret file the same protection as the shell does, also behind a link", async () => {
    const { home, project, write, classOf } = setUp()
    symlinkSync(write(".env", "A=b\n"), `${project}/notes.txt`)
    for (const path of [".env", "notes.txt", "~/.aws/credentials", `${home}/.ssh/id_ed25519`]) {
      assert.strictEqual(await classOf("Read", { file_path: path, limit: 1 }), "secret", path)
      assert.strictEqual(await classOf("Grep", { pattern: "A|B", path, output_mode: "content" }), "secret", path)
    }
  })

  it("let an example env file and ordinary source code through", async () => {
    const { classOf } = setUp()
    for (const path of [".env.example", "src/env.ts", "src", "~/.ssh/id_ed25519.pub", ".watchdeck.json"]) {
      assert.strictEqual(await classOf("Read", { file_path: path }), "allow", path)
      assert.strictEqual(await classOf("Grep", { pattern: ".env", path, output_mode: "content" }), "allow", path)
    }
  })

  it("mind Grep's glob and output mode", async () => {
    const { classOf } = setUp()
    const grep = (input: object) => classOf("Grep", { pattern: "KEY", output_mode: "content", ...input })
    for (const glob of [".env*", "**/.env", "*.{ts,env}", "*.ts,.env.local", "*.pem"])
      assert.strictEqual(await grep({ glob }), "secret", glob)
    for (const glob of ["*", "*.ts", "*.json", "**/*.{yml,yaml}", "!.env", ".env.example", undefined])
      assert.strictEqual(await grep({ glob }), "allow", glob)
    assert.strictEqual(await grep({ path: "~/.aws" }), "secret")
    for (const output_mode of ["count", "files_with_matches"])
      assert.strictEqual(await grep({ path: ".env", output_mode }), "allow")
  })
})

it("knows watchdeck's script by the manifest of its checkout", async () => {
  const { write, classOf } = setUp()
  write("tool/package.json", '{ "name": "watchdeck" }')
  assert.strictEqual(await classOf("Bash", { command: "node tool/dist/cli.js approve 1a" }), "tamper")
  assert.strictEqual(await classOf("Bash", { command: "node tool/dist/cli.js ls" }), "allow")
})

it("lets keys into a tmux pane only if it is known to hold something else", async () => {
  const box = setUp()
  const { pane, tmux } = Server.start(box, "gate")
  const standIn = (name: string) => box.write(`${box.home}/bin/${name}`, "#!/bin/sh\necho up\ncat\n", 0o755)
  for (const name of ["claude", "watchdeck", "server"]) {
    pane("new-session", "-s", `in-${name}`, standIn(name))
    await Rig.until(() => tmux("capture-pane", "-p", "-t", `in-${name}`).includes("up"))
  }
  const send = (target: string) => box.classOf("Bash", { command: `tmux -L gate send-keys -t ${target} y Enter` })
  assert.strictEqual(await send("in-server"), "allow")
  assert.strictEqual(await send("in-server:0.0"), "allow")
  for (const target of ["in-claude", "%0", "in-watchdeck", "missing", "in-server:7", '"$PANE"'])
    assert.strictEqual(await send(target), "tamper", target)
})

it("keeps a model from speaking as the owner, by a command or by a file", async () => {
  const { state, classOf } = setUp()
  const order = `${state}/steering/3f2a/9c41d07be2aa.json`
  assert.strictEqual(await classOf("Write", { file_path: order, content: "{}" }), "tamper")
  const owners = ["send 3f2a hi", "send 3f2a - --now", "send 3f2a -- --help", "interrupt 3f2a", "serve", "resume --all"]
  const commands = [...owners, "machines add box dev@box"].flatMap((words) => [
    `watchdeck ${words}`,
    `ssh box watchdeck ${words}`,
    `ssh -T box 'watchdeck ${words}'`,
  ])
  const writes = [
    `echo {} > ${order}`,
    `cp a.json ${order}`,
    "echo {} | tee ~/.local/state/watchdeck/steering/a/b.json",
  ]
  for (const command of [...commands, ...writes])
    assert.strictEqual(await classOf("Bash", { command }), "tamper", command)
  assert.strictEqual(await classOf("Bash", { command: "watchdeck show 3f2a" }), "allow")
})
