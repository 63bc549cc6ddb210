import { execFile } from "node:child_process"
import { randomBytes } from "node:crypto"
import { once } from "node:events"
import { existsSync } from "node:fs"
import { createServer } from "node:http"
import { join } from "node:path"
import { assert, it, onTestFinished } from "vitest"
import * as Sandbox from "../support/Sandbox.ts"
import { KEY, machine, memoryOf, pair, repository } from "./Machine.ts"

it("says what to do before init, and keeps a working link when a new one fails", () => {
  const remote = repository()
  const a = machine(remote.url)
  a.app.write("MEMORY.md", "- a\n")
  const early = a.cli(["memory", "sync"])
  assert.deepStrictEqual(
    [early.status, a.cli(["memory", "init"]).status, a.cli(["memory", "init", " "]).status],
    [1, 2, 2],
  )
  assert.include(early.stderr, "watchdeck memory init URL")
  assert.isNull(JSON.parse(a.cli(["memory", "status", "--json"]).stdout).remote)

  assert.include(a.cli(["memory", "init", "memory.git"], { cwd: remote.home }).stdout, `Sent:\n  ${KEY}/MEMORY.md`)
  const wrong = a.cli(["memory", "init", join(a.home, "nowhere")])
  assert.strictEqual(wrong.status, 1)
  assert.match(wrong.stderr, /does not exist.*\nThe repository must exist/)
  assert.include(JSON.parse(a.cli(["memory", "status", "--json"]).stdout), { remote: remote.url, failure: null })

  // As from a git hook of another repository.
  a.app.write("new.md", "new\n")
  const env = { GIT_DIR: join(a.home, "project/.git"), GIT_INDEX_FILE: join(a.home, "project/.git/index") }
  assert.include(a.cli(["memory", "sync"], { env }).stdout, `${KEY}/new.md`)
  assert.strictEqual(a.git("status", "--porcelain"), "")
})

it("several Claude config folders: honours CLAUDE_CONFIG_DIR and never mixes their memories", () => {
  const [home, work] = [repository(), repository()]
  const a = machine(home.url)
  const env = { CLAUDE_CONFIG_DIR: join(a.home, ".claude-work") }
  const atWork = memoryOf(a, a.app.folder, env.CLAUDE_CONFIG_DIR)
  a.app.write("home.md", "home\n")
  atWork.write("work.md", "work\n")

  assert.strictEqual(a.cli(["memory", "init", home.url]).status, 0)
  assert.include(a.cli(["memory", "sync"], { env }).stderr, "not set up")
  assert.include(a.cli(["memory", "init", `file://${home.url}`], { env }).stderr, "the two memories would mix")
  assert.strictEqual(a.cli(["memory", "init", work.url], { env }).status, 0)
  assert.deepStrictEqual([home.paths(), work.paths()], [[`projects/${KEY}/home.md`], [`projects/${KEY}/work.md`]])
  assert.deepStrictEqual([a.app.files(), atWork.files()], [{ "home.md": "home\n" }, { "work.md": "work\n" }])
})

it("never asks for credentials, and never shows those in the URL", async () => {
  const server = createServer((_, response) => response.writeHead(401, { "WWW-Authenticate": "Basic" }).end())
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void server.close())
  const host = `127.0.0.1:${(server.address() as any).port}`
  const remote = repository()
  const a = machine(remote.url)
  const asked = join(a.home, "asked")
  const askpass = a.write(join(a.home, "askpass"), `#!/bin/sh\ntouch "${asked}"\n`, 0o755)
  a.git("config", "--global", "core.askPass", askpass)
  const cli = (...args: string[]) =>
    new Promise<string>((resolve) =>
      execFile(
        process.execPath,
        [Sandbox.CLI, "memory", ...args],
        { env: { ...a.env, GIT_ASKPASS: askpass } },
        (_, out, err) => resolve(out + err),
      ),
    )

  const word = randomBytes(8).toString("hex")
  const said = [await cli("init", `http://${word}@${host}/memory.git`)]
  assert.include(said[0], "could not read Password")
  const url = `http://me:${word}@${host}/memory.git`
  a.git("config", "--global", `url.${remote.url}.insteadOf`, url)
  said.push(await cli("init", url))
  a.git("config", "--global", "--remove-section", `url.${remote.url}`)
  said.push(await cli("sync"), await cli("status"), await cli("status", "--json"), ...a.warnings())
  assert.include(said[2], "Authentication failed")
  assert.include(said[3], `http://***@${host}/memory.git`)
  assert.notInclude(said.join(), word)
  assert.isFalse(existsSync(asked))
})

it("holds back a deletion of all files, and lists and restores them after it is accepted", async () => {
  const { remote, a } = await pair({ "MEMORY.md": "- a\n", "a.md": "a\n" })
  const memory = (...args: string[]) => a.cli(["memory", ...args])
  remote.git(["update-ref", "refs/heads/main", remote.commit(remote.git(["mktree"], ""), "main")])
  assert.include(memory("sync").stdout, `watchdeck memory deletion reject ${KEY}`)
  assert.deepStrictEqual([memory("deletion", "maybe").status, memory("deletion", "accept", "other").status], [2, 1])
  assert.match(memory("deletion", "accept", KEY).stdout, /a\.md +deleted/)
  const [{ version }] = JSON.parse(memory("backups", "a.md", "--json").stdout)
  assert.include(memory("backups").stdout, version)
  assert.include(memory("restore", "a.md", version).stdout, "Restored")
  assert.deepStrictEqual(a.app.files(), { "a.md": "a\n" })
  assert.include(memory("restore", "a.md", "00000000").stderr, "no backup of a.md with the version 00000000")
})
