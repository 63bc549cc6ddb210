/** The gate on a real file system, where the home and the folders in it lie behind symbolic links. */
import { mkdirSync, symlinkSync } from "node:fs"
import { dirname } from "node:path"
import * as Effect from "effect/Effect"
import { assert, it } from "vitest"
import * as RulesFile from "../../src/domain/approvals/RulesFile.ts"
import * as ExplainInput from "../../src/domain/gate/ExplainInput.ts"
import * as Finding from "../../src/domain/gate/Finding.ts"
import * as Request from "../../src/domain/sessions/Request.ts"
import * as LinkedPath from "../../src/programs/approvals/LinkedPath.ts"
import * as Gate from "../../src/programs/gate/Gate.ts"
import * as Sandbox from "../support/Sandbox.ts"

/** `home` is a link to `real`, as /home is to /var/home. */
const setUp = () => {
  const box = Sandbox.make()
  const [home, real, disk] = ["home/dev", "var/home/dev", "disk"].map((path) => `${box.home}/${path}`)
  const link = (path: string, target: string) => {
    mkdirSync(dirname(path), { recursive: true })
    symlinkSync(target, path)
  }
  box.write(`${real}/app/src/a.ts`, "work")
  link(`${box.home}/home`, "var/home")
  const layer = box.layer({
    HOME: home,
    XDG_CONFIG_HOME: "",
    XDG_STATE_HOME: "",
    XDG_DATA_HOME: "",
    CLAUDE_CONFIG_DIR: "",
  })
  const project = `${home}/app`
  const classOf = async (tool: string, input: unknown) =>
    Finding.gravest(
      await Effect.runPromise(Effect.provide(Gate.findings({ tool, input, cwd: project, project }), layer)),
    )
  const expect = async (expected: string, tool: string, ...texts: ReadonlyArray<string>) => {
    for (const text of texts)
      assert.strictEqual(await classOf(tool, ExplainInput.request(tool, text, "", "").input), expected, text)
  }
  return { write: box.write, home, real, disk, project, link, layer, classOf, expect }
}

it("knows watchdeck's files by their real path, also before they exist", async () => {
  const { real, expect } = setUp()
  const own = [".local/state/watchdeck/a/b", ".local/share/watchdeck/plugin/a", ".config/watchdeck/config.json"]
  const paths = [...own, ".local/bin/watchdeck", ".claude/plugins/cache/m/watchdeck/a"].map((path) => `${real}/${path}`)
  await expect("tamper", "Write", ...paths)
  await expect("tamper", "Bash", ...paths.flatMap((path) => [`echo x > ${path}`, `rm ${path}`]))
  await expect("tamper", "Bash", `rm -r ${real}/.local/state/watchd*`, `rm -r ${real}/.claude/plugins`)
  await expect("allow", "Write", `${real}/.local/state/watchdeck-notes/a`, `${real}/.claude/plugins/cache/m/other/a`)
})

it("knows them where a folder or a single file is a link to another name", async () => {
  const { write, home, real, disk, link, classOf, expect } = setUp()
  link(`${home}/.local/state/watchdeck`, dirname(write(`${disk}/state/a`, "")))
  link(`${home}/.config/watchdeck/config.json`, write(`${disk}/dotfiles/guard.json`, "{}"))
  link(`${home}/.claude/settings.json`, write(`${disk}/dotfiles/claude.json`, "{}"))
  await expect("tamper", "Write", `${disk}/state/new/a`, `${disk}/dotfiles/guard.json`)
  await expect("tamper", "Bash", `rm ${disk}/state/a`, `rm ${real}/.local/state/watchdeck`, `touch ${disk}/state/$N`)
  await expect("allow", "Write", `${disk}/dotfiles/vimrc`)
  const file_path = `${disk}/dotfiles/claude.json`
  assert.strictEqual(await classOf("Write", { file_path, content: '{"disableAllHooks": true}' }), "tamper")
  assert.strictEqual(await classOf("Write", { file_path, content: '{"model": "opus"}' }), "allow")
})

it("follows any other link to them", async () => {
  const { write, real, project, link, expect } = setUp()
  link(`${project}/themes`, dirname(write(`${real}/.config/watchdeck/themes/a.json`, "{}")))
  link(`${project}/dangling`, "../.config/watchdeck/rules.yaml")
  link(`${project}/loop`, "loop")
  await expect("tamper", "Write", "themes/new/deep/a", "dangling")
  await expect(
    "tamper",
    "Bash",
    "rm themes/a.json",
    "rm themes/../config.json",
    "echo > themes/../config.json",
    "touch a b c d e f g h i dangling",
  )
  await expect("tamper", "Bash", "ln -s ~/.local/state s && echo > s/watchdeck/a", "ln themes/a.json h; echo > h")
  await expect("allow", "Bash", "rm themes dangling", "echo > loop", "ln -s ~/.config/watchdeck s && cat s/config.json")
})

it("protects the project under either path", async () => {
  const { real, expect } = setUp()
  await expect("allow", "Bash", `rm -rf ${real}/app/dist`, `rm -rf ${real}/app/build/$X`, "rm -rf missing/deeper/a")
  await expect("destructive", "Bash", ...["/app/src", "/app", "", "/notes", "/.."].map((end) => `rm -rf ${real}${end}`))
  // The `dev` in the home's real path does not name a stage.
  await expect("outward", "Bash", `cd ${real}/app && terraform apply`)
})

it("protects secret files under either path", async () => {
  const { write, home, real, disk, project, link, expect } = setUp()
  link(`${home}/.aws`, dirname(write(`${disk}/cloud/credentials`, "a")))
  link(`${project}/notes.txt`, write(`${project}/.env`, "API_KEY=a\n"))
  const secrets = [`${disk}/cloud/credentials`, "notes.txt", write(`${real}/.npmrc`, "a")]
  await expect("secret", "Read", ...secrets)
  await expect("secret", "Bash", ...secrets.map((path) => `cat ${path}`))
  await expect("allow", "Bash", `cat ${write(`${disk}/cloud/config`, "a")}`, `cat ${write(`${project}/.npmrc`, "a")}`)
})

it("applies a deny rule to a file under either path", async () => {
  const { home, real, project, link, layer } = setUp()
  link(`${project}/shortcut`, `${real}/vault`)
  const ruling = async (denied: string, file_path: string) => {
    const rules = RulesFile.parse(
      JSON.stringify({ rules: [{ tools: ["Write"], action: "deny", pattern: `^${denied}/vault/` }] }),
    )
    const content = Request.content({ tool: "Write", input: { file_path, content: "" } }, "en")
    const request = { ...content, cwd: project, project, hold: null, channel: "hook" }
    return (await Effect.runPromise(Effect.provide(LinkedPath.objection(request, rules), layer)))?._tag
  }
  for (const denied of [home, real]) {
    for (const path of [`${home}/vault/a`, `${real}/vault/a`, "shortcut/a"])
      assert.strictEqual(await ruling(denied, path), "Review", path)
    assert.isUndefined(await ruling(denied, "vault/a"))
  }
})
