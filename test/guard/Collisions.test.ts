import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { existsSync, mkdirSync, symlinkSync } from "node:fs"
import { basename } from "node:path"
import { Effect, Layer } from "effect"
import { assert, describe, it, onTestFinished } from "vitest"
import * as Exposure from "../../src/domain/gate/loss/Exposure.ts"
import * as Questions from "../../src/domain/guard/Questions.ts"
import * as EditList from "../../src/domain/sessions/EditList.ts"
import * as SessionList from "../../src/domain/sessions/SessionList.ts"
import * as Gate from "../../src/programs/gate/Gate.ts"
import * as CallEdits from "../../src/programs/guard/CallEdits.ts"
import * as Collisions from "../../src/programs/guard/Collisions.ts"
import * as GuardEvents from "../../src/programs/guard/GuardEvents.ts"
import * as Edits from "../../src/programs/sessions/Edits.ts"
import * as Features from "../../src/programs/sessions/Features.ts"
import * as OwnBeacon from "../../src/programs/sessions/OwnBeacon.ts"
import * as Sessions from "../../src/programs/sessions/Sessions.ts"
import * as Snapshots from "../../src/programs/snapshots/Snapshots.ts"
import * as Session from "../../src/services/Session.ts"
import { SessionUi } from "../../src/services/SessionUi.ts"
import * as Sandbox from "../support/Sandbox.ts"

/** A stand-in for Claude Code, which leads a process group. It ends when its input closes, and so does its child. */
async function host(box: Sandbox.Sandbox, name: string) {
  const program = `${basename(box.home)}${name}`
  symlinkSync("/bin/cat", `${box.home}/${program}`)
  const script = 'exec 3<&0; "$0" - <&3 & echo $!; wait'
  const child = spawn("sh", ["-c", script, `${box.home}/${program}`], { detached: true, env: box.env })
  onTestFinished(() => void child.stdin.end())
  return { pid: child.pid, childPid: Number(String((await once(child.stdout, "data"))[0])), program }
}

async function session(box: Sandbox.Sandbox, id: string, { cwd = box.project, pid = process.pid, ...more } = {}) {
  const layer = Layer.mergeAll(
    Session.layerOnDisk({ id, cwd, project: cwd, transcript: undefined, driver: "classic" }),
    Layer.succeed(SessionUi, { isAttended: Effect.succeed(true), tell: () => Effect.void, toast: () => Effect.void }),
    Snapshots.layerNone,
  ).pipe(Layer.provideMerge(box.layer({ CLAUDE_PID: `${pid}`, ...more.env })))
  const run = (effect) => Effect.runPromise(Effect.provide(effect, layer))
  const observe = (event) => run(Features.observe(event, { beacon: OwnBeacon.observe, guard: GuardEvents.observe }))
  const bash = (command: string) => ({ id: "call", tool: "Bash", input: { command } })
  const findings = async (command: string, exposure = {}) => {
    const { commands } = await run(Gate.judge({ ...bash(command), cwd, project: cwd }))
    return run(Collisions.findings(bash(command), { commands, exposure: { ...Exposure.none, ...exposure } }))
  }
  await observe({ _tag: "Started", source: more.source ?? "startup" })
  return {
    run,
    observe,
    findings,
    allow: () => run(CallEdits.allow(bash(""))),
    /** Asserts which of the commands are held, and by which rule. None of them runs. */
    expect: async (rule: string, held: string[], free: string[]) => {
      const actual = {}
      for (const command of [...held, ...free])
        actual[command] = [...new Set((await findings(command)).map((found) => found.rule))].join()
      const wanted = [...held.map((it) => [it, `collision.${rule}`]), ...free.map((it) => [it, ""])]
      assert.deepStrictEqual(actual, Object.fromEntries(wanted))
    },
    write: (path: string) => {
      const call = { id: "write", tool: "Write", input: { file_path: box.write(path, id) } }
      return observe({ _tag: "ToolEnded", call, isFailure: false })
    },
    shell: async (command: string, exposure = {}) => {
      await findings(command, exposure)
      const { status } = spawnSync("sh", ["-c", command], { cwd, env: box.env })
      await observe({ _tag: "ToolEnded", call: bash(command), isFailure: status !== 0 })
    },
  }
}

async function pair() {
  const box = Sandbox.make()
  for (const file of ["src/theirs.ts", "lib/mine.ts"]) box.write(file, "")
  box.git("add", "src", "lib")
  box.git("commit", "-m", "Add files")
  return { box, peer: await session(box, "peer-0001"), me: await session(box, "me") }
}

const labels = (findings) =>
  Questions.single({ subject: "", findings, facts: [], language: "en" }).options.map(({ label }) => label)

describe("a git command in a shared working copy", () => {
  it("is held if it reaches the other session's uncommitted edits", async () => {
    const { peer, me } = await pair()
    await me.write("lib/mine.ts")
    await me.expect("", [], ["git reset --hard", "git stash"])
    await peer.write("src/theirs.ts")
    await me.expect(
      "working-copy",
      [
        ...["git switch main", "git switch -c new", "git checkout main", "git checkout -b new", "git checkout ."],
        ...[
          "git checkout -",
          "git checkout -f feat/x",
          "git checkout HEAD -- src",
          "git restore 'src/*.ts'",
          "git reset --hard",
          "git reset HEAD~1",
        ],
        ...["git stash", "git stash -u -m wip", "git stash save wip", "git stash push -- src", "git clean -fd"],
        ...["git rebase main", "git pull --rebase", "git commit -am done", "git add . && git commit -m done"],
        ...["cd lib && git stash", "bash -c 'git -C lib reset --hard'", 'git restore "$file"'],
      ],
      [
        ...[
          "git status",
          "git switch feat/x",
          "git checkout lib/mine.ts",
          "git checkout -- lib",
          "git reset lib/mine.ts",
        ],
        ...["git stash push -m src -- lib/mine.ts", "git stash list", "git clean -n", "cd lib && git clean -fd"],
        ...["git commit -m src", "git commit -m done lib", "git add lib/mine.ts", "git pull", "git rebase --help"],
        "ssh host git reset --hard",
        "git checkout feat/x",
      ],
    )
  })

  it("names the peer as `ls` does, however old the edit is, until it is committed", async () => {
    const { box, peer, me } = await pair()
    box.write("src/new.ts", "")
    await peer.run(Edits.record([`${box.project}/src/new.ts`], Date.now() - 5 * 3_600_000))
    const { rows } = await me.run(Sessions.snapshot)
    const name = SessionList.namesAmong(rows)(rows.find(({ id }) => id === "peer-0001"))
    const found = await me.findings("git clean -fd", { saves: [`${box.project}/src/new.ts`] })
    assert.lengthOf(found, 1)
    assert.match(found[0].reason, new RegExp(`^Session peer-000 \\(${name}.*: src/new.ts\\.$`))
    assert.deepStrictEqual(labels(found), ["Cancel", "Run anyway", "Suggest a worktree"])

    box.git("worktree", "add", "../other", "-b", "other")
    await me.expect("", [], ["git -C ../other reset --hard"])
    box.git("add", "src")
    box.git("commit", "-m", "Add more")
    await me.write("src/new.ts")
    await me.expect("", [], ["git reset --hard"])
  })
})

it("a stash entry belongs to the session that made it, in every worktree", async () => {
  const { box, peer } = await pair()
  box.git("worktree", "add", "../other", "-b", "other")
  const me = await session(box, "me", { cwd: `${box.home}/other` })
  await peer.write("src/theirs.ts")
  await peer.shell("git stash -q")
  await me.shell("git stash")
  await me.expect(
    "stash",
    [
      ...["git stash pop", "git stash apply stash@{0}", "git stash drop -q 0", "git stash clear", "git stash branch b"],
      ...["git stash && git stash pop", `git stash apply ${box.git("rev-parse", "stash")}`, 'git stash pop "$ref"'],
    ],
    ["git stash show -p", "git stash pop 1"],
  )
  assert.deepStrictEqual(labels(await me.findings("git stash pop")), ["Cancel", "Run anyway"])
  await peer.expect("", [], ["git stash pop"])

  await me.write(`${box.home}/other/lib/mine.ts`)
  await me.expect("", [], ["git stash && git pull && git stash pop"])
  await me.shell("git stash push -m mine")
  await me.expect("stash", ["git stash pop stash@{1}", "git stash drop; git stash drop"], ["git stash pop"])
  await peer.observe({ _tag: "Ended", reason: "other" })
  await me.expect("", [], ["git stash clear"])
})

it("a folder in which another session runs is not removed unasked", async () => {
  const box = Sandbox.make()
  box.git("worktree", "add", "../trees/login", "-b", "login")
  mkdirSync(`${box.home}/trees/login/src`)
  symlinkSync(`${box.home}/trees`, `${box.home}/link`)
  await session(box, "peer", { cwd: `${box.home}/trees/login/src` })
  const me = await session(box, "me")
  await me.expect(
    "folder",
    [
      ...["git worktree remove ../trees/login", "git worktree remove --force login", "git worktree move login ../x"],
      ...["rm -rf ../trees", "rm -r ~/trees/l*", "rm -rf ../link/login", "rm -rf ../link/", "mv ../trees ../old"],
    ],
    ["rm -rf ../link", "rm -rf ../trees/log", "rm -rf ../trees/login/dist", "rm -rf ../trees/x*", "mv a ../trees"],
  )
})

it("a kill is held if it would hit another session or one of its processes", async () => {
  const box = Sandbox.make()
  const [theirs, mine] = [await host(box, "p"), await host(box, "m")]
  const me = await session(box, "me", { pid: mine.pid })
  await me.expect("", [], [`kill ${theirs.pid}`])
  await session(box, "peer", { pid: theirs.pid })
  box.write("server.pid", `${theirs.childPid}\n`)
  const spellings = ({ pid, childPid, program }) => [
    ...[
      `kill ${childPid}`,
      `kill -9 ${childPid}`,
      `kill -s TERM -- -${pid}`,
      `sudo kill -KILL ${pid}`,
      `pkill -P ${pid}`,
    ],
    ...[`pkill -9 -f ${program}`, `pkill -x ${program}`, `killall -q ${program}`, `kill $(pgrep -f ${program})`],
    ...[`pgrep ${program} | xargs -r kill`, `for p in $(pidof ${program}); do kill $p; done`],
    `ps aux | grep ${program} | grep -v grep | awk '{print $2}' | xargs kill -9`,
  ]
  await me.expect(
    "process",
    [...spellings(theirs), "kill $(cat server.pid)", "pkill -F server.pid"],
    [...spellings(mine), `kill -0 ${theirs.pid}`, `pgrep ${theirs.program}`, "kill %1", "kill $!", "pkill -P $$"],
  )
  assert.include((await me.findings(`kill ${theirs.pid}`))[0].reason, "This would stop session peer")
  assert.include(
    (await me.findings(`kill ${theirs.childPid}`))[0].reason,
    `process ${theirs.childPid} (${theirs.program})`,
  )
})

it.runIf(process.platform === "linux")(
  "a server that has outlived its shell still belongs to its session",
  async () => {
    const box = Sandbox.make()
    const [theirs, mine] = [await host(box, "p"), await host(box, "m")]
    const code = "const s = net.createServer().listen(0, '127.0.0.1', () => console.log(s.address().port))"
    const server = spawn(process.execPath, ["-e", code], { env: { CLAUDE_PID: `${theirs.pid}` } })
    onTestFinished(() => void server.kill())
    const port = Number(String((await once(server.stdout, "data"))[0]))
    await session(box, "peer", { pid: theirs.pid })
    const me = await session(box, "me", { pid: mine.pid })
    const byPort = [
      `kill $(lsof -ti:${port})`,
      `lsof -t -i :${port} | xargs kill`,
      `fuser -k ${port}/tcp`,
      `npx kill-port ${port}`,
    ]
    await me.expect(
      "process",
      [`kill ${server.pid}`, ...(existsSync("/usr/bin/lsof") ? byPort : [])],
      [`fuser ${port}/tcp`],
    )
  },
)

describe("the files that a shell command changes", () => {
  it("count as its session's edits, and collide like an edit", async () => {
    const { box, peer, me } = await pair()
    const [theirs, created] = [`${box.project}/src/theirs.ts`, `${box.project}/src/new.ts`]
    symlinkSync("src", `${box.project}/alias`)
    await peer.shell("echo a > alias/new.ts; rm src/theirs.ts", {
      writes: [`${box.project}/alias/new.ts`],
      saves: [theirs],
    })
    assert.sameMembers([...(await me.run(Edits.ofPeersSince(0)))], [theirs, created])
    assert.isEmpty(await me.run(Edits.ofPeersSince(Date.now() + 1)))
    assert.isEmpty(await me.run(Edits.exceptSince("peer-0001", 0)))

    assert.lengthOf(await me.findings("rm -r src", { saves: [`${box.project}/src`] }), 2)
    assert.isEmpty(await me.findings("rm alias", { saves: [`${box.project}/alias`] }))
    const found = await me.findings("echo b > src/new.ts", { writes: [created], saves: [created] })
    assert.match(found[0].reason, /^Session peer-000 .* edited new.ts .* ago and has not committed it/)
    assert.deepStrictEqual(labels(found), ["Cancel", "Edit anyway", "Suggest a worktree"])
    await me.allow()
    assert.isEmpty(await me.findings("echo b > src/new.ts", { writes: [created] }))
  })

  it("count after a failure only if they changed", async () => {
    const { box, me } = await pair()
    const writes = ["written", "skipped", "README.md"].map((name) => `${box.project}/${name}`)
    await me.shell("echo a > written && false && tee skipped README.md", { writes })
    assert.deepStrictEqual([...(await me.run(Edits.ownSince(0)))], [writes[0]])
  })

  it("include all files of a folder that it removed", async () => {
    const { box, peer, me } = await pair()
    await peer.shell("rm -r src", { saves: [`${box.project}/src`] })
    assert.include((await me.findings("git stash"))[0].reason, "src/theirs.ts")
  })
})

it.each([
  ["a /clear", "clear", "clear", {}, true],
  ["a relaunch for a handoff", "other", "startup", { WATCHDECK_SUPERVISOR: "4711" }, true],
  ["a /clear whose hook was killed", undefined, "clear", {}, true],
  ["a restart", "other", "startup", {}, false],
])("a session's edits and stash entries after %s", async (_, reason, source, env, areKept) => {
  const { box, me } = await pair()
  const { pid } = await host(box, "p")
  const peer = await session(box, "before", { env, pid })
  await peer.write("lib/mine.ts")
  await peer.shell("git stash")
  await peer.write("src/theirs.ts")
  if (reason) await peer.observe({ _tag: "Ended", reason })
  const next = await session(box, "after", { env, pid, source })
  await next.expect("", [], ["git stash pop", "git reset --hard"])
  assert.strictEqual((await next.run(Edits.ownSince(0))).has(`${box.project}/src/theirs.ts`), areKept)
  for (const command of ["git stash pop", "git reset --hard"])
    assert.lengthOf(await me.findings(command), Number(areKept))
})

it("the list of edits keeps the newest", () => {
  const many = Array.from({ length: EditList.MAX_FILES }, (_, index) => `/old/${index}`)
  const { editedAt } = EditList.record(EditList.record(EditList.record(undefined, ["/a"], 3), many, 2), ["/a"], 1)
  assert.lengthOf(Object.keys(editedAt), EditList.MAX_FILES)
  assert.strictEqual(editedAt["/a"], 3)
})
