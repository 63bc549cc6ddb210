import { execFileSync } from "node:child_process"
import { existsSync, readdirSync, utimesSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { assert, describe, expect, it } from "vitest"
import * as Sync from "../../src/programs/memory/Sync.ts"
import { ByteFiles } from "../../src/services/ByteFiles.ts"
import { Files } from "../../src/services/Files.ts"
import { contents, KEY, machine, ODD_SETTINGS, pair, repository } from "./Machine.ts"

const FILES = { "MEMORY.md": "- a\n", "a.md": "a\n", "b.md": "b\n" }
const heldFor = (reason: string, { held }) => held.filter((one) => one.reason === reason).map(({ path }) => path)
const numbered = (count: number, word = "line") => Array.from({ length: count }, (_, line) => `- ${word} ${line}\n`)

describe("a deletion of most files", () => {
  it("in the repository is held back until it is rejected, however many files are added", async () => {
    const { remote, a, b } = await pair(FILES)
    remote.git(["update-ref", "refs/heads/main", remote.commit(remote.git(["mktree"], ""), "main")])
    assert.sameMembers(heldFor("deletion", await a.sync()), Object.keys(FILES))
    assert.deepStrictEqual(a.app.files(), FILES)
    assert.match(a.warnings().join(), /holds back MEMORY\.md/)
    for (const name of "cdef") a.app.write(`${name}.md`, name)
    await a.sync()
    assert.lengthOf(heldFor("deletion", await a.sync()), 3)

    await a.decide("reject")
    assert.isEmpty((await b.sync()).held)
    assert.deepStrictEqual(b.app.files(), a.app.files())
    assert.lengthOf(remote.paths(), 7)
    await expect(a.decide("accept")).rejects.toThrow(/No deletion is held back/)
  })

  it("on a machine is held back on each machine until it is accepted, and can be restored", async () => {
    const { remote, a, b } = await pair(FILES)
    a.app.remove("a.md")
    a.app.write("b.md", "")
    assert.deepStrictEqual(heldFor("deletion", await a.sync()), ["a.md", "b.md"])
    assert.lengthOf(remote.paths(), 3)
    await a.decide("reject")
    assert.deepStrictEqual(a.app.files(), FILES)

    for (const name of Object.keys(FILES)) a.app.remove(name)
    for (const one of [a, b]) {
      assert.lengthOf(heldFor("deletion", await one.sync()), 3)
      await one.decide("accept")
    }
    assert.deepStrictEqual(b.app.files(), {})
    for (const one of [a, b]) {
      await one.restore(KEY)
      assert.deepStrictEqual(one.app.files(), FILES)
    }
  })

  it("is not what a renaming is", async () => {
    const { a, b } = await pair({ "a.md": "a\n" })
    a.app.remove("a.md")
    a.app.write("topics/a.md", "a\n")
    for (const one of [a, b]) await one.sync()
    assert.deepStrictEqual(b.app.files(), { "topics/a.md": "a\n" })
  })
})

it("each version that a sync replaced can be restored, and so can the one that a restore replaced", async () => {
  const { a, b } = await pair({ "a.md": "one\n" })
  for (const text of ["two\n", "three\n"]) {
    a.app.write("a.md", text)
    for (const one of [a, b]) await one.sync()
  }
  const backups = await b.backups()
  assert.deepStrictEqual(
    backups.map(({ file }) => b.read(file)),
    ["two\n", "one\n"],
  )
  b.app.write("a.md", "never synced\n")
  await b.restore(`${KEY}/a.md`, backups[1].version)
  assert.deepStrictEqual(b.app.files(), { "a.md": "one\n" })
  await b.restore("a.md")
  assert.deepStrictEqual(b.app.files(), { "a.md": "never synced\n" })
  await expect(b.restore("../a.md")).rejects.toThrow(/no backup/)
})

it("a sync removes only the backups that are both over 30 days old and beyond their file's newest 10", async () => {
  const a = machine(repository().url)
  await a.init()
  const saved = (path: string, days: number) => {
    const time = new Date(Date.now() - days * 86_400_000)
    utimesSync(a.write(join(a.syncState, "backups", KEY, `v${days}`, path), "text"), time, time)
    return `${path} v${days}`
  }
  const from = (first: number, count: number) => Array.from({ length: count }, (_, index) => first + index)
  const kept = [
    ...from(18, 12).map((days) => saved("busy.md", days)),
    ...from(100, 10).map((days) => saved("topics/quiet.md", days)),
    saved("deleted.md", 900),
  ]
  saved("busy.md", 31)
  saved("topics/quiet.md", 110)
  await a.sync()
  assert.deepStrictEqual(
    (await a.backups()).map(({ path, version }) => `${path} ${version}`),
    kept,
  )
  assert.lengthOf(readdirSync(join(a.syncState, "backups", KEY)), kept.length)
})

describe("names that differ only in case", () => {
  const twins = { "Todo.md": "upper\n", "todo.md": "lower\n", "Notes/a.md": "a\n", "notes/b.md": "b\n" }

  it("stay apart whatever git's settings and variables say", async () => {
    const remote = repository()
    const [a, b] = [machine(remote.url), machine(remote.url)]
    for (const one of [a, b]) {
      one.write(join(one.home, ".gitconfig"), ODD_SETTINGS.join("\n"))
      Object.assign(one.env, {
        GIT_NAMESPACE: "other",
        GIT_OBJECT_DIRECTORY: join(one.project("x").folder, "objects"),
        GIT_COMMON_DIR: join(one.home, "project/.git"),
        GIT_CONFIG_COUNT: "1",
        GIT_CONFIG_KEY_0: "push.pushOption",
        GIT_CONFIG_VALUE_0: "ci.skip",
      })
    }
    for (const [name, text] of Object.entries(twins)) a.app.write(name, text)
    for (const one of [a, b]) await one.init()
    assert.deepStrictEqual(b.app.files(), twins)
    assert.lengthOf(remote.paths(), 4)
  })

  it("are reported on a file system that ignores case, and both texts are kept", async () => {
    const { remote, a, b } = await pair({})
    for (const [name, text] of Object.entries(twins)) a.app.write(name, text)
    await a.sync()
    const fold = (path: string) =>
      path.split("/").reduce((folder, name) => {
        const names = path.startsWith(b.app.path) && existsSync(folder) ? readdirSync(folder) : []
        return `${folder}/${names.find((one) => one.toLowerCase() === name.toLowerCase()) ?? name}`
      })
    const folding = (service) =>
      Object.fromEntries(
        Object.entries<any>(service).map(([name, call]) => [name, (path, ...rest) => call(fold(path), ...rest)]),
      ) as any
    const sync = () =>
      b.run(Sync.sync.pipe(Effect.updateService(Files, folding), Effect.updateService(ByteFiles, folding)))
    await sync()
    const outcome = await sync()
    assert.deepStrictEqual(heldFor("case", outcome), ["notes/b.md", "todo.md"])
    assert.deepStrictEqual(b.app.files(), { "Todo.md": "upper\n", "Notes/a.md": "a\n" })
    assert.strictEqual(b.read(outcome.held[1].detail.replace(/^.*? \//, "/")), "lower\n")
    assert.lengthOf(remote.paths(), 4)
  })
})

it("reaches the repository with the user's ssh and url settings, from an included file too", async () => {
  const remote = repository()
  const a = machine("short:memory.git")
  const ssh = a.write(join(a.home, 'my "ssh"'), '#!/bin/sh\nexec sh -c "$2"\n', 0o755)
  const included = join(a.home, "included")
  a.git("config", "--global", "includeIf.gitdir:~/.path", included)
  a.git("config", "-f", included, "core.sshCommand", `'${ssh}'`)
  a.git("config", "-f", included, "ssh.variant", "simple")
  a.git("config", "-f", included, `url.host.invalid:${remote.home}/.insteadOf`, "short:")
  a.app.write("a.md", "a\n")
  await a.init()
  assert.deepStrictEqual(remote.paths(), [`projects/${KEY}/a.md`])
  assert.strictEqual(remote.git(["log", "--format=%cn", "main"]), "Dev")
})

// Git 2.54 added these hooks. TEST_GIT_BIN may name a folder with a newer git than the system's.
const PATH = [process.env.TEST_GIT_BIN, "/usr/local/bin:/usr/bin:/bin"].filter(Boolean).join(":")
const hasConfigHooks = execFileSync("git", ["help", "--config"], { env: { PATH } }).includes("hook.<friendly-name>")

it.runIf(hasConfigHooks)("runs no hook from the user's git config, not even in a repository on this disk", async () => {
  const a = machine(repository().url)
  const ran = join(a.home, "ran")
  a.git("config", "--global", "hook.check.command", `touch ${ran}; false`)
  for (const event of ["pre-push", "reference-transaction", "post-index-change", "pre-receive"])
    a.git("config", "--global", "--add", "hook.check.event", event)
  a.env.PATH = PATH
  a.app.write("a.md", "a\n")
  await a.init()
  a.app.write("a.md", "b\n")
  assert.lengthOf((await a.sync()).sent, 1)
  assert.isFalse(existsSync(ran))
})

describe("a rewritten history", () => {
  const START = { "MEMORY.md": "- a\n- old\n", "port.md": "port 1\n", "old.md": "old\n", "more.md": "more\n" }

  it.each([
    ["all of it", undefined],
    ["its end", "main~2"],
  ])("reverts nothing when %s is squashed", async (_, parent) => {
    const { remote, a, b } = await pair(START)
    a.app.write("port.md", "port 2\n")
    for (const one of [a, b]) await one.sync()
    a.app.write("port.md", "port 3\n")
    a.app.write("MEMORY.md", "- a\n")
    a.app.remove("old.md")
    await a.sync()
    remote.squash(parent)
    for (const one of [a, b, a]) assert.isEmpty((await one.sync()).sent)
    assert.deepStrictEqual(b.app.files(), { "MEMORY.md": "- a\n", "port.md": "port 3\n", "more.md": "more\n" })
  })

  it.each(["reset", "squashed"])("loses nothing when it is %s to an earlier state", async (how) => {
    const { remote, a, b } = await pair(START)
    a.app.write("MEMORY.md", "- a\n- old\n- from a\n")
    a.app.write("port.md", "port 2\n")
    a.app.write("new.md", "new\n")
    await a.sync()
    remote.git(["update-ref", "refs/heads/main", "main~"])
    if (how === "squashed") remote.squash()
    b.app.write("MEMORY.md", "- from b\n- a\n- old\n")
    b.app.remove("old.md")
    await b.sync()
    assert.deepInclude(await a.sync(), { conflicts: [], warnings: [{ kind: "rewritten" }] })
    await b.sync()
    const MEMORY = "- from b\n- a\n- old\n- from a\n"
    for (const one of [a, b])
      assert.deepStrictEqual(one.app.files(), {
        "MEMORY.md": MEMORY,
        "port.md": "port 2\n",
        "new.md": "new\n",
        "more.md": "more\n",
      })
  })

  it("reverts nothing when the machines move to a new repository", async () => {
    const { a, b } = await pair({ "note.md": "# Note\n\nport 1\n" })
    a.app.write("note.md", "# Note\n\nport 2\n")
    const { url } = repository()
    for (const one of [a, b]) await one.init(url)
    assert.deepStrictEqual(b.app.files(), { "note.md": "# Note\n\nport 2\n" })
  })
})

describe("autoMemoryDirectory", () => {
  const move = (one, settings: string, autoMemoryDirectory: string) =>
    one.write(settings, JSON.stringify({ autoMemoryDirectory }))

  it("of a project is synced in place of its usual folder", async () => {
    const { a, b } = await pair({ "a.md": "a\n" })
    move(a, join(a.app.folder, ".claude/settings.local.json"), "~/moved/")
    a.write(join(a.home, "moved/new.md"), "new\n")
    for (const one of [a, b]) await one.sync()
    for (const files of [contents(join(a.home, "moved")), b.app.files()])
      assert.deepStrictEqual(files, { "a.md": "a\n", "new.md": "new\n" })
  })

  it("is reported if sessions in a subfolder or a worktree would not follow it", async () => {
    const { a } = await pair({ "a.md": "a\n" })
    const file = move(a, join(a.app.folder, ".claude/settings.json"), "~/moved")
    for (const { warnings } of [await a.sync(), await a.status()])
      assert.deepStrictEqual(warnings, [{ kind: "partial-setting", file, memoryFolder: join(a.home, "moved") }])
    assert.deepStrictEqual(contents(join(a.home, "moved")), { "a.md": "a\n" })
    move(a, join(a.app.folder, ".claude/settings.local.json"), "~/moved")
    assert.isEmpty((await a.sync()).warnings)
  })

  it("of the user is synced with the machines that also set one", async () => {
    const { a, b } = await pair({ "a.md": "a\n" })
    move(a, join(a.home, ".claude/settings.json"), "~/brain")
    a.write(join(a.home, "brain/MEMORY.md"), "- all\n")
    assert.include((await a.sync()).warnings[0], { kind: "shared", memoryFolder: join(a.home, "brain") })
    assert.deepStrictEqual((await b.sync()).elsewhere, ["all-projects"])
    move(b, join(b.home, ".claude/settings.json"), join(b.home, "notes"))
    await b.sync()
    assert.deepStrictEqual(contents(join(b.home, "notes")), { "MEMORY.md": "- all\n" })
  })

  it("is reported and not synced if a repository chose it, or if it contains the home folder", async () => {
    const { remote, a } = await pair({ "a.md": "a\n" })
    a.write(join(a.home, "private/diary.md"), "private\n")
    a.git("-C", a.app.folder, "add", move(a, join(a.app.folder, ".claude/settings.json"), "~/private"))
    move(a, join(a.home, ".claude/settings.json"), a.home)
    for (const { warnings } of [await a.sync(), await a.status()])
      assert.sameMembers(
        warnings.map(({ kind }) => kind),
        ["tracked-setting", "wide-folder"],
      )
    assert.deepStrictEqual(remote.paths(), [`projects/${KEY}/a.md`])
  })
})

it("sync, status and doctor say when an index is longer than Claude Code loads", async () => {
  const remote = repository()
  const [a, b] = [machine(remote.url), machine(remote.url)]
  a.app.write("MEMORY.md", numbered(120, "a").join(""))
  b.app.write("MEMORY.md", numbered(120, "b").join(""))
  assert.isEmpty((await a.init()).warnings)
  assert.include((await b.init()).warnings[0], { kind: "long-index", project: KEY, lines: 240, loadedLines: 200 })
  for (const command of ["memory sync", "memory status", "doctor"])
    assert.match(b.cli(command.split(" ")).stdout.replace(/\s+/g, " "), /only the first 200 of the 240 lines/)
})
