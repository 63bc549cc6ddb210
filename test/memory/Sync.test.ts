import { randomBytes } from "node:crypto"
import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { assert, describe, expect, it } from "vitest"
import { contents, KEY, machine, memoryOf, ORIGIN, pair, repository } from "./Machine.ts"

const reasons = ({ held }) => Object.fromEntries(held.map(({ path, reason }) => [path, reason]))

/** Runs `action` once, just before the sync's first git command of that name. */
const before = (command: string, action: () => unknown) => {
  let isDone = false
  return async (args: readonly string[]) => {
    if (isDone || !args.includes(command)) return
    isDone = true
    await action()
  }
}

describe("projects", () => {
  it("one repository checked out under different home paths shares one memory", async () => {
    const { remote, a, b } = await pair({ "MEMORY.md": "- a\n", "old.md": "old\n", "deep/er/ü x.md": "deep\n" })
    assert.deepStrictEqual(b.app.files(), a.app.files())
    assert.include(remote.paths(), `projects/${KEY}/MEMORY.md`)

    a.app.write("MEMORY.md", "- a\n- from a\n")
    a.app.remove("old.md")
    b.app.write("MEMORY.md", "- a\n- from b\n")
    b.app.remove("deep")
    b.app.write("deep", "now a file\n")
    assert.sameMembers((await b.status()).projects[0].unsynced, ["MEMORY.md", "deep", "deep/er/ü x.md"])
    for (const one of [a, b, a]) await one.sync()
    for (const one of [a, b])
      assert.deepStrictEqual(one.app.files(), { "MEMORY.md": "- a\n- from b\n- from a\n", deep: "now a file\n" })

    const head = remote.git(["rev-parse", "main"])
    assert.deepStrictEqual(await b.sync(), {
      sent: [],
      received: [],
      conflicts: [],
      held: [],
      elsewhere: [],
      warnings: [],
    })
    assert.strictEqual(remote.git(["rev-parse", "main"]), head)
  })

  it("one without a remote goes by its path under home, and keeps its memory when it gets a remote", async () => {
    const { a, b } = await pair({})
    const notes = a.project("my notes")
    notes.write("MEMORY.md", "- n\n")
    for (const one of [a, b]) await one.sync()
    assert.deepStrictEqual(memoryOf(b, join(b.home, "my notes")).files(), notes.files())

    a.project("my notes", "git@git.example.com:acme/notes")
    assert.deepInclude((await a.sync()).sent, {
      project: "git.example.com+acme+notes",
      path: "MEMORY.md",
      isRemoval: false,
    })
    assert.deepStrictEqual(notes.files(), { "MEMORY.md": "- n\n" })
  })

  it("one that is not on a machine is left alone there, and gets its memory when it arrives", async () => {
    const remote = repository()
    const [a, b] = [machine(remote.url), machine(remote.url, { origin: "git@git.example.com:acme/other" })]
    a.app.write("MEMORY.md", "- a\n")
    b.app.write("MEMORY.md", "- other\n")
    await a.init()
    assert.deepStrictEqual((await b.init()).elsewhere, [KEY])

    // Claude Code was started in a worktree only; the memory belongs to the main checkout.
    const late = b.project("late/app", ORIGIN, false)
    b.git("-C", late.folder, "commit", "--allow-empty", "-m", "Start")
    b.git("-C", late.folder, "worktree", "add", join(b.home, "tree"))
    const tree = b.project("tree")
    assert.isEmpty((await b.sync()).elsewhere)
    assert.deepStrictEqual([late.files(), tree.files()], [{ "MEMORY.md": "- a\n" }, {}])
  })

  it("a first init merges, deletes nothing, and finds a clone that Claude Code never opened", async () => {
    const { remote } = await pair({ "MEMORY.md": "- a\n", "a.md": "a\n" })
    const c = machine(remote.url)
    const unopened = c.project("src/acme/app", ORIGIN, false)
    c.app.write("MEMORY.md", "- c\n")
    c.app.write("c.md", "c\n")
    await c.init()
    for (const one of [c.app, unopened])
      assert.deepStrictEqual(one.files(), { "MEMORY.md": "- c\n- a\n", "a.md": "a\n", "c.md": "c\n" })
  })

  it("two clones on one machine agree after one sync", async () => {
    const { a } = await pair({ "MEMORY.md": "- a\n", "old.md": "old\n" })
    const second = a.project("second", ORIGIN)
    await a.sync()
    a.app.write("MEMORY.md", "- a\n- first\n")
    second.write("MEMORY.md", "- a\n- second\n")
    second.remove("old.md")
    await a.sync()
    for (const one of [a.app, second]) assert.deepStrictEqual(one.files(), { "MEMORY.md": "- a\n- second\n- first\n" })
  })

  it("a slug that fits two folders goes to the one that Claude Code knows, and a cut slug is found", async () => {
    const remote = repository()
    const a = machine(remote.url)
    const twin = a.project("code-app", "git@git.example.com:acme/twin")
    const long = a.project(`${"x".repeat(120)}/${"y".repeat(120)}`, "git@git.example.com:acme/long")
    for (const one of [twin, long]) one.write("MEMORY.md", "- a\n")
    assert.deepInclude((await a.init()).sent, { project: "home-code-app", path: "MEMORY.md", isRemoval: false })

    a.write(join(a.home, ".claude.json"), JSON.stringify({ projects: { [twin.folder]: {}, [long.folder]: {} } }))
    await a.sync()
    assert.includeMembers(
      remote.paths(),
      ["twin", "long"].map((name) => `projects/git.example.com+acme+${name}/MEMORY.md`),
    )
    assert.notInclude(remote.paths(), `projects/${KEY}/MEMORY.md`)
  })

  it("one whose code was deleted keeps its key", async () => {
    const { a, b } = await pair({ "a.md": "a\n" })
    rmSync(a.app.folder, { recursive: true })
    a.app.write("a.md", "later\n")
    for (const one of [a, b]) await one.sync()
    assert.deepStrictEqual(b.app.files(), { "a.md": "later\n" })
  })
})

describe("nothing is lost", () => {
  it("the local side wins a true conflict, and status shows the other version until it is deleted", async () => {
    const { a, b } = await pair({ "edited.md": "port 1\n", "deleted.md": "x\n", "revived.md": "x\n" })
    a.app.write("edited.md", "port 2\n")
    a.app.write("deleted.md", "x\nmore\n")
    a.app.remove("revived.md")
    b.app.write("edited.md", "port 3\n")
    b.app.remove("deleted.md")
    b.app.write("revived.md", "y\n")
    for (const one of [a, b, a]) await one.sync()
    for (const one of [a, b]) assert.deepStrictEqual(one.app.files(), { "edited.md": "port 3\n", "revived.md": "y\n" })

    const { conflicts } = await b.status()
    assert.sameMembers(
      conflicts.map(({ path, otherVersion }) => `${path}: ${b.read(otherVersion)}`),
      ["edited.md: port 2\n", "deleted.md: x\nmore\n"],
    )
    assert.match(b.warnings().join(), /conflict in deleted\.md, edited\.md/)
    for (const { otherVersion } of conflicts) rmSync(otherVersion)
    await b.sync()
    assert.isEmpty([...(await b.status()).conflicts, ...b.warnings()])
  })

  it("a missing folder is no deletion, even when it was made anew; deleting the last file is one", async () => {
    const files = { "MEMORY.md": "- a\n", "a.md": "a\n" }
    const { a, b } = await pair(files)
    b.app.remove()
    await b.sync()
    assert.deepStrictEqual(b.app.files(), files)

    b.app.remove()
    b.app.write("MEMORY.md", "- anew\n")
    await b.sync()
    assert.deepStrictEqual(b.app.files(), { ...files, "MEMORY.md": "- anew\n- a\n" })

    for (const name of Object.keys(files)) b.app.remove(name)
    for (const one of [b, a]) {
      await one.sync()
      await one.decide("accept")
    }
    assert.deepStrictEqual(a.app.files(), {})
  })

  it("an emptied repository, a lost mirror and a damaged merge base delete nothing", async () => {
    const { remote, a, b } = await pair({ "a.md": "a\n" })
    remote.git(["update-ref", "-d", "refs/heads/main"])
    await a.sync()
    rmSync(join(b.syncState, "mirror.git"), { recursive: true })
    await b.sync()
    b.write(join(b.syncState, "ledger.json"), "{")
    await b.sync()
    for (const one of [a, b]) assert.deepStrictEqual(one.app.files(), { "a.md": "a\n" })
    assert.deepStrictEqual(remote.paths(), [`projects/${KEY}/a.md`])

    b.write(join(b.syncState, "ledger.json"), '{"version":2}')
    await expect(b.sync()).rejects.toThrow(/A newer watchdeck wrote/)
  })

  it.each(["objects", "refs", "HEAD"])("a mirror whose %s a crash has emptied is made anew", async (part) => {
    const { a, b } = await pair({ "MEMORY.md": "- a\n- old\n" })
    const mirror = join(a.syncState, "mirror.git")
    await a.sync()
    for (const file of Object.keys(contents(mirror)).filter((it) => it.startsWith(part))) {
      rmSync(join(mirror, file))
      a.write(join(mirror, file), "")
    }
    a.app.write("MEMORY.md", "- a\n")
    b.app.write("MEMORY.md", "- from b\n- a\n- old\n")
    await b.sync()
    await a.sync()
    assert.deepStrictEqual(a.app.files(), { "MEMORY.md": "- from b\n- a\n" })
  })

  it("a file that changes during a sync is not overwritten or removed, and the next sync merges it", async () => {
    const { a, b } = await pair({ "MEMORY.md": "- a\n", "old.md": "old\n" })
    a.app.write("MEMORY.md", "- a\n- from a\n")
    a.app.remove("old.md")
    await a.sync()
    b.app.write("MEMORY.md", "- a\n- draft\n")
    const meanwhile = { "MEMORY.md": "- a\n- final\n", "old.md": "needed\n" }
    await b.sync(before("push", () => Object.entries(meanwhile).map(([name, text]) => b.app.write(name, text))))
    assert.deepStrictEqual(b.app.files(), meanwhile)
    await b.sync()
    assert.deepStrictEqual(b.app.files(), { ...meanwhile, "MEMORY.md": "- a\n- final\n- from a\n" })
  })

  it("a lost push race is retried", async () => {
    const { a, b } = await pair({ "MEMORY.md": "- a\n" })
    a.app.write("MEMORY.md", "- a\n- from a\n")
    b.app.write("MEMORY.md", "- a\n- from b\n")
    await b.sync(before("push", () => a.sync()))
    await a.sync()
    for (const one of [a, b]) assert.deepStrictEqual(one.app.files(), { "MEMORY.md": "- a\n- from b\n- from a\n" })
  })

  it("a refused push is shown until a sync works, and its files are not taken for deleted", async () => {
    const { remote, a } = await pair({ "a.md": "a\n" })
    const hook = remote.write(join(remote.url, "hooks/pre-receive"), "#!/bin/sh\necho over quota >&2\nexit 1\n", 0o755)
    a.app.write("new.md", "new\n")
    await expect(a.sync()).rejects.toThrow(/over quota/)
    assert.match((await a.status()).failure, /over quota/)
    assert.match(a.warnings().join(), /^Memory sync failed.*over quota/)
    rmSync(hook)
    await a.sync()
    assert.include(remote.paths(), `projects/${KEY}/new.md`)
    assert.isEmpty(a.warnings())
  })

  it("a second sync waits for the first", async () => {
    const { a } = await pair({})
    a.app.write("a.md", "a\n")
    let second: Promise<any>
    const first = await a.sync(
      before("push", async () => {
        second = a.sync()
        assert.isTrue((await a.status()).isRunning)
      }),
    )
    assert.deepStrictEqual([first.sent.length, (await second).sent.length], [1, 0])
  })
})

describe("files", () => {
  it("one that holds a token is held back and named, which is no deletion", async () => {
    const { remote, a, b } = await pair({ "deploy.md": "one\n\ntwo\n" })
    const token = ["gh", "p_", randomBytes(18).toString("hex")].join("")
    a.app.write("deploy.md", `one\n\ntwo\nuse ${token}\n`)
    a.app.write("wide.md", Buffer.from(`\ufeff${token}\r\n`, "utf16le"))
    a.app.write(`${token}.md`, "named\n")
    a.app.write("fine.md", "fine\n")
    b.app.write("deploy.md", "one!\n\ntwo\n")
    await b.sync()
    const outcome = await a.sync()
    assert.deepStrictEqual(Object.values(reasons(outcome)), ["secret", "secret", "secret"])
    assert.match(outcome.held[0].detail, /line 4$/)
    assert.match(a.warnings().join(), /holds back deploy\.md/)
    assert.notInclude(JSON.stringify([outcome, await a.status(), a.warnings(), remote.history()]), token)
    await b.sync()
    assert.deepStrictEqual(b.app.files(), { "deploy.md": "one!\n\ntwo\n", "fine.md": "fine\n" })

    a.app.write("deploy.md", "one\n\ntwo\nuse the vault\n")
    for (const name of ["wide.md", `${token}.md`]) a.app.remove(name)
    await a.sync()
    assert.strictEqual(a.app.files()["deploy.md"], "one!\n\ntwo\nuse the vault\n")
    assert.isEmpty(a.warnings())
  })

  it("come through byte for byte and keep their modes, whatever the user's git config says", async () => {
    const remote = repository()
    const [a, b] = [machine(remote.url), machine(remote.url)]
    remote.git(["symbolic-ref", "HEAD", "refs/heads/notes"])
    for (const one of [a, b]) {
      for (const hook of ["pre-push", "pre-commit", "reference-transaction"])
        one.write(join(one.home, "hooks", hook), '#!/bin/sh\n[ -z "$GIT_INDEX_FILE" ]\n', 0o755)
      one.write(join(one.home, ".config/git/attributes"), "* text eol=crlf ident filter=broken\n")
      one.write(join(one.home, ".config/git/ignore"), "*\n")
      one.write(
        join(one.home, ".gitconfig"),
        `[user]\nuseConfigOnly = true\n[core]\nautocrlf = true\nhooksPath = ~/hooks\n[commit]\ngpgSign = true
[push]\ngpgSign = true\ndefault = nothing\n[init]\ndefaultBranch = trunk\n[safe]\nbareRepository = explicit
[clone]\ndefaultRemoteName = up\n[color]\nui = always\n[filter "broken"]\nclean = false\nsmudge = false\nrequired = true\n`,
      )
    }
    const files = { "crlf.md": "a\r\nb\n", "lf.md": "$Id$\n", "empty.md": "", ["__proto__"]: "x", '"q".md': "q" }
    for (const [name, text] of Object.entries(files)) a.app.write(name, text)
    a.app.write(
      "image.png",
      Uint8Array.from({ length: 512 }, (_, index) => index),
    )
    for (const one of [a, b]) await one.init()
    assert.deepStrictEqual(b.app.files(), a.app.files())
    assert.lengthOf(remote.paths("notes"), 6)

    chmodSync(join(b.app.path, "lf.md"), 0o660)
    a.app.write("lf.md", "changed\n")
    for (const one of [a, b]) await one.sync()
    assert.deepStrictEqual(b.app.files(), a.app.files())
    assert.strictEqual(statSync(join(b.app.path, "lf.md")).mode & 0o777, 0o660)
    const open = readdirSync(b.state, { recursive: true, encoding: "utf8" }).filter(
      (path) => statSync(join(b.state, path)).mode & 0o077,
    )
    assert.deepStrictEqual(open, [])
  })

  it("local links, large files and a clash of file and folder are held; the memory folder may be a link", async () => {
    const { a, b } = await pair({ "link.md": "a\n", "sub/a.md": "a\n", "big.md": "a\n" })
    const outside = join(b.home, "outside")
    b.write(join(outside, "private.md"), "private\n")
    for (const name of ["link.md", "sub"]) b.app.remove(name)
    symlinkSync(join(outside, "private.md"), join(b.app.path, "link.md"))
    symlinkSync(outside, join(b.app.path, "sub"))
    b.app.write("big.md", "x".repeat(1024 * 1024 + 1))
    b.app.write("both", "file\n")
    b.app.write(".DS_Store", "x")
    renameSync(a.app.path, join(a.home, "dotfiles"))
    symlinkSync(join(a.home, "dotfiles"), a.app.path)
    for (const name of ["link.md", "sub/new.md", "both/inner.md"]) a.app.write(name, "new\n")
    const expected = a.app.files()

    await a.sync()
    assert.include(reasons(await b.sync()), { "link.md": "link", sub: "link", "big.md": "size", both: "clash" })
    await a.sync()
    assert.deepStrictEqual(a.app.files(), expected)
    assert.deepStrictEqual(contents(outside), { "private.md": "private\n" })
    assert.strictEqual(b.read(join(b.app.path, "both")), "file\n")
  })

  it("links and paths from the repository that lead elsewhere are not written, and the rest syncs", async () => {
    const remote = repository()
    const blob = remote.git(["hash-object", "-w", "--stdin"], "../..")
    const tree = (...entries: string[]) => remote.git(["mktree", "-z"], entries.map((entry) => `${entry}\0`).join(""))
    const file = (name: string, mode = "100644") => `${mode} blob ${blob}\t${name}`
    const folder = (name: string, ...entries: string[]) => `040000 tree ${tree(...entries)}\t${name}`
    const odd = [
      folder("..", file("up.md")),
      folder(".git", file("config")),
      file("x\\..\\..\\up.md"),
      file("\x1b[2J.md"),
    ]
    const root = tree(
      file("README.md"),
      folder(
        "projects",
        folder(KEY, file("ok.md", "100755"), file("link", "120000"), ...odd),
        folder("..", file("up.md")),
      ),
    )
    remote.git(["update-ref", "refs/heads/master", remote.git(["commit-tree", "-m", "By hand", root])])

    const a = machine(remote.url)
    a.app.write("mine.md", "mine\n")
    assert.deepStrictEqual(reasons(await a.init()), { link: "link", "x\\..\\..\\up.md": "name", "\x1b[2J.md": "name" })
    assert.sameMembers(Object.values(contents(join(a.home, ".claude"))), ["../..", "mine\n"])
    assert.strictEqual(statSync(join(a.app.path, "ok.md")).mode & 0o111, 0)
    assert.includeMembers(remote.paths("master"), ["README.md", `projects/${KEY}/mine.md`])
    assert.notInclude(a.cli(["memory", "status"]).stdout, "\x1b")
  })

  it("sync through a SHA-256 repository", async () => {
    const remote = repository()
    const url = join(remote.home, "wide.git")
    mkdirSync(url)
    remote.git(["init", "--bare", "--object-format=sha256", url])
    const start = remote.git(["-C", url, "commit-tree", "-m", "Start", remote.git(["-C", url, "mktree"], "")])
    remote.git(["-C", url, "update-ref", "refs/heads/main", start])
    const [a, b] = [machine(url), machine(url)]
    a.app.write("a.md", "a\n")
    for (const one of [a, b]) await one.init()
    assert.isTrue(existsSync(join(b.app.path, "a.md")))
  })
})
