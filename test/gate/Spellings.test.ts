/** Windows and macOS spellings of paths, judged against a machine that exists only in memory. */
import * as Effect from "effect/Effect"
import { assert, describe, it } from "vitest"
import * as RuleSubject from "../../src/domain/approvals/RuleSubject.ts"
import * as GitFiles from "../../src/domain/base/GitFiles.ts"
import * as Path from "../../src/domain/base/Path.ts"
import * as System from "../../src/domain/base/System.ts"
import * as Evaluation from "../../src/domain/gate/Evaluation.ts"
import * as ExplainInput from "../../src/domain/gate/ExplainInput.ts"
import * as Finding from "../../src/domain/gate/Finding.ts"
import * as MachineFacts from "../../src/domain/shell/MachineFacts.ts"
import * as Explain from "../../src/programs/gate/Explain.ts"
import * as CallEdits from "../../src/programs/guard/CallEdits.ts"
import * as World from "../../src/services/test/World.ts"

const { raw } = String

/** The repository has one changed file, in `src`. Like git, it matches letter case unless it is told not to. */
const facts = MachineFacts.make((probe) => {
  if (probe._tag !== "git" || probe.args[0] !== "status") return MachineFacts.unknown
  const isChanged = probe.args.some((arg) => arg.endsWith(")src") || /icase\)src$/i.test(arg))
  return MachineFacts.measured(isChanged ? " M src/a.ts\0" : "")
})

const gate = (platform: System.Platform, variables: System.Variables, project: string) => {
  const surroundings = { variables, folders: System.folders(variables, platform), facts }
  const policy = { language: "en", protectedBranches: [], rules: [], exceptions: [] } as const
  return (expected: string, tool: string, text: string) => {
    const request = ExplainInput.request(tool, text, Path.normalise(project), Path.normalise(project))
    assert.strictEqual(Finding.gravest(Evaluation.evaluate({ ...request, ...surroundings }, policy).findings), expected)
  }
}

it.each([
  ["/c/Users/a", "C:/Users/a"],
  ["/cygdrive/d/a", "D:/a"],
  ["/c", "C:/"],
  ["/cache/a", "/cache/a"],
  [raw`c:\a\..\..\b`, "C:/b"],
  [raw`..\b\c`, "C:/work/b/c"],
  [raw`\Users\a`, "C:/Users/a"],
  ["c:a", "C:/work/app/a"],
  ["d:a", "D:/a"],
  [raw`\\?\C:\a`, "C:/a"],
  ["//./c:/a", "C:/a"],
  [raw`\\nas\home\a\..\..\b`, raw`\\nas\home/b`],
  ["//nas/home/a", raw`\\nas\home/a`],
  [raw`\\?\UNC\nas\home\a`, raw`\\nas\home/a`],
])("on Windows, %s is %s", (path, expected) => {
  assert.strictEqual(Path.resolve("C:/work/app", path), expected)
  assert.strictEqual(Path.normalise(expected), expected)
})

it("leaves those spellings alone on other systems", () => {
  const resolved = ["/c/a", "//a/b", raw`a\b`].map((path) => Path.resolve("/w", path))
  assert.deepStrictEqual(resolved, ["/c/a", "/a/b", raw`/w/a\b`])
  assert.strictEqual(System.folders({ HOME: "/home/a", USERPROFILE: raw`C:\Users\a` }).platform, "linux")
  assert.isUndefined(Path.below("/app", "/App/a", "linux"))
})

it("stops at the root of a share, and reads git's spelling of one", () => {
  assert.deepStrictEqual(Path.ancestors(raw`\\nas\home\a`), [raw`\\nas\home/a`, raw`\\nas\home/`])
  assert.strictEqual(GitFiles.folder(raw`\\nas\home/b`, "gitdir: //nas/home/a/.git\n"), raw`\\nas\home/a/.git`)
})

describe.each([
  [{ USERPROFILE: raw`C:\Users\dev` }, raw`C:\Users\dev\proj`],
  [{ USERPROFILE: raw`C:\Users\dev`, HOME: "/c/Users/dev" }, "/c/Users/dev/proj"],
  [{ HOME: "c:/users/DEV" }, raw`\\?\c:\Users\dev\proj`],
])("Windows with %j", (variables, project) => {
  it.each([
    ["tamper", "Bash", "echo {} > /c/Users/dev/.config/watchdeck/config.json"],
    ["tamper", "Bash", "cp a /cygdrive/C/USERS/dev/.local/state/WatchDeck/a"],
    ["tamper", "Bash", raw`echo {} > "$USERPROFILE\.config\watchdeck\config.json"`],
    ["tamper", "Bash", "cd $X; cd /c/Users/dev && rm .config/watchdeck/rules.yaml"],
    ["tamper", "Bash", `echo '{"disableAllHooks":true}' > /c/users/dev/.claude/settings.json`],
    ["tamper", "Write", raw`\\?\C:\Users\dev\.config\watchdeck\config.json`],
    ["tamper", "Write", raw`\\localhost\c$\Users\dev\.config\watchdeck\config.json`],
    ["tamper", "Write", raw`..\.config\watchdeck.\config.json`],
    ["tamper", "Write", raw`~\.claude\plugins\cache\watchdeck\a.js`],
    ["tamper", "Write", ".watchdeck.json::$DATA"],
    ["tamper", "PowerShell", raw`Set-Content \Users\dev\.config\watchdeck\config.json x`],
    ["allow", "Write", "/d/Users/dev/.config/watchdeck/config.json"],
    ["allow", "Bash", "cd /c/Users/dev/proj && rm -rf dist"],
    ["allow", "Bash", "rm -rf /cygdrive/c/users/DEV/Proj/docs /tmp/a /c/Users/dev/AppData/Local/Temp/a"],
    ["allow", "Bash", raw`rm -rf 'web\node_modules'`],
    ["allow", "Bash", raw`cmd /c "cd /d C:\Users\dev\proj && rd /s /q docs"`],
    ["allow", "PowerShell", raw`cd \\?\C:\Users\dev\proj; Remove-Item -Recurse docs`],
    ["destructive", "Bash", "rm -rf /c/users/dev/PROJ"],
    ["destructive", "Bash", "rm -rf /d/Users/dev/proj/dist"],
    ["destructive", "Bash", "rm -rf .GIT"],
    ["destructive", "Bash", "rm -rf SRC"],
    ["destructive", "Bash", raw`rm -rf 'dist\..\..\other'`],
    ["secret", "Read", raw`~\.aws\credentials`],
    ["outward", "Bash", "cd /c/users/dev/proj && terraform apply"],
  ])("%s: %s %s", gate("windows", variables, project))
})

describe("Windows with the home and the project on a share", () => {
  it.each([
    ["tamper", "Bash", "echo {} > //NAS/home/dev/.config/watchdeck/config.json"],
    ["tamper", "Write", raw`\\?\UNC\nas\home\dev\.local\state\watchdeck\a`],
    ["tamper", "PowerShell", raw`Remove-Item \\nas\home\dev\.config\watchdeck\config.json`],
    ["allow", "Write", raw`\\other\home\dev\.config\watchdeck\config.json`],
    ["allow", "Bash", "cd //nas/home/dev/proj && rm -rf dist docs"],
    ["allow", "PowerShell", raw`Remove-Item -Recurse \\nas\home\dev\proj\docs`],
    ["destructive", "Bash", "rm -rf src"],
    ["destructive", "PowerShell", raw`Remove-Item -Recurse \\nas\tmp\a`],
  ])("%s: %s %s", gate("windows", { USERPROFILE: raw`\\nas\home\dev` }, raw`\\nas\home\dev\proj`))
})

describe("macOS", () => {
  it.each([
    ["tamper", "Write", "/users/RENE\u0301/.Config/watchdeck/config.json"],
    ["tamper", "Write", "/System/Volumes/Data/Users/ren\u00e9/.config/watchdeck/config.json"],
    ["tamper", "Bash", "rm /private/var/state/watchdeck/a"],
    ["allow", "Bash", "rm -rf /private/tmp/work/APP/docs /private/tmp/other /private/var/folders/a/T/b"],
    ["destructive", "Bash", "rm -rf /private/tmp/work/app/SRC"],
    ["destructive", "Bash", "rm -rf /private/tmp/Work"],
    ["destructive", "Bash", "rm -rf /private/tmp/work/sibling"],
    ["destructive", "Bash", "rm -rf .Git"],
  ])("%s: %s %s", gate("macos", { HOME: "/Users/ren\u00e9", XDG_STATE_HOME: "/var/state" }, "/tmp/work/app"))
})

describe("approval rules", () => {
  const windows = System.folders({ USERPROFILE: raw`C:\Users\dev` })
  const subject = (tool: string, input: object, folders = windows) =>
    RuleSubject.of({ tool, input, cwd: folders.home, project: folders.home }, folders)

  it("object to a path in any spelling", () => {
    for (const file_path of ["/c/users/dev/Vault/a", raw`vault\a`, raw`\\?\c:\Users\dev\vault\a`])
      for (const pattern of [/^C:\/Users\/dev\/vault/, /^C:\\Users\\dev\\vault/, /^\/c\/Users\/dev\/vault/])
        assert.isTrue(RuleSubject.isTouched(subject("Write", { file_path, content: "" }), pattern), file_path)
    assert.isTrue(RuleSubject.isTouched(subject("Bash", { command: "rm /c/data/a" }), /^rm C:\/Data/))
    assert.isFalse(RuleSubject.isTouched(subject("Bash", { command: "git branch -d a" }), /branch -D/))
    const read = (platform: System.Platform) =>
      subject("Read", { file_path: "/private/etc/Hosts" }, System.folders({ HOME: "/Users/dev" }, platform))
    assert.isTrue(RuleSubject.isTouched(read("macos"), /^\/etc\/hosts/))
    assert.isFalse(RuleSubject.isTouched(read("linux"), /^\/etc\/hosts/))
  })

  it("approve a path only after backslashes and drives are resolved", () => {
    const isApproved = (file_path: string) =>
      RuleSubject.isCovered(subject("Read", { file_path }), /^C:\/Users\/dev\/app\//)
    assert.deepStrictEqual(["/c/Users/dev/app/a", raw`app\a`, raw`app/..\b`].map(isApproved), [true, true, false])
  })
})

describe("a session on Windows", () => {
  const project = "C:/Users/dev/proj"
  const { layer } = World.make({ variables: { HOME: raw`C:\Users\dev` }, identity: { cwd: project, project } })
  const run = (effect) => Effect.runPromise(Effect.provide(effect, layer))

  it("records an edit under one path, whatever its spelling", async () => {
    for (const file_path of ["/c/Users/dev/proj/a/b", raw`a\b`, raw`\\?\c:\Users\dev\proj\a\b`, raw`~\proj\a\b`])
      assert.strictEqual(await run(CallEdits.target({ tool: "Write", input: { file_path } })), `${project}/a/b`)
  })

  it("does not open a share that the call names", async () => {
    const request = ExplainInput.request("Read", raw`\\other\share\a.ts`, project, project)
    const { trace } = await run(Explain.explain(request, "balanced"))
    assert.deepStrictEqual(trace.facts, [{ asked: raw`realPath \\other\share/a.ts`, answer: null }])
  })
})
