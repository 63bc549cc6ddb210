import { readFileSync } from "node:fs"
import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Path from "../../src/domain/base/Path.ts"
import * as Lost from "../../src/domain/sessions/Lost.ts"
import * as PluginFolders from "../../src/domain/sessions/PluginFolders.ts"
import * as Task from "../../src/domain/terminal/Task.ts"
import * as Sessions from "../../src/programs/sessions/Sessions.ts"
import * as Jump from "../../src/programs/terminal/Jump.ts"
import * as Launcher from "../../src/programs/terminal/Launcher.ts"
import { State } from "../../src/services/State.ts"
import { HOME, PROJECT } from "../../src/services/test/World.ts"
import * as Scene from "../approvals/Scene.ts"

const test = (name, body) => it.effect(name, () => Effect.gen(body))
const TRANSCRIPT = `${HOME}/work/projects/-home-dev-project/one.jsonl`
const CLAUDE = `${HOME}/.local/bin/claude`
const STORED = ["lost/one.json", ...["plugins", "opening", "intended-end"].map((name) => `sessions/one/${name}.json`)]

/** The stored sample of a lost session, and a tmux whose Claude Code does what `host` says. */
function make(host: "runs" | "asks" | "fails" = "runs") {
  const opened = []
  const tmux = (argv) => {
    if (argv.includes("capture-pane")) return "No conversation found\n\nPane is dead (status 1)\n"
    if (!argv.includes("-P")) return ""
    const read = (name) => scene.disk.get(`${Path.parent(argv.at(-1))}/${name}`).text
    const words = Array.from({ length: Number(read("count")) }, (_, index) => read(index))
    opened.push({ folder: read("folder"), words: words.slice(6), how: argv[2] })
    const session = scene.session("one", { variables: { CLAUDE_CONFIG_DIR: `${HOME}/work` } })
    scene.put(`${Path.parent(argv.at(-1))}/pid`, `${session.pid}\n`)
    if (host === "fails") scene.processes.delete(session.pid)
    if (host === "runs") Effect.runSync(session.host("idle"))
    return "%1\twatchdeck\n"
  }
  const scene = Scene.make({
    files: { [TRANSCRIPT]: "", [CLAUDE]: "", [`${PROJECT}/src/a`]: "", [`${HOME}/lint/a`]: "" },
    run: (argv) => Effect.sync(() => ({ exitCode: 0, stdout: tmux(argv), stderr: "" })),
  })
  for (const path of STORED)
    scene.put(`${Scene.STATE}/${path}`, readFileSync(`${import.meta.dirname}/../fixtures/lost-1/${path}`, "utf8"))
  const use = (act) =>
    Launcher.Launcher.use(act).pipe(
      Effect.catch(({ message }) => Effect.succeed(message)),
      Effect.provide(Launcher.layer, { local: true }),
      scene.inDeck,
      Scene.finish,
    )
  const row = Effect.map(scene.inDeck(Sessions.snapshotWithLost), ({ rows }) => rows[0])
  return { scene, opened, use, row, resume: use(({ resume }) => resume("one")) }
}

describe("resume", () => {
  test("opens the conversation in its first folder, with its CLAUDE_CONFIG_DIR and plugins", function* () {
    const { scene, opened, resume, row } = make()
    assert.deepInclude(yield* row, { status: "lost", task: "Fix the login", costUsd: 0.42 })
    const { path, schema } = Lost.intendedEnd()
    assert.deepStrictEqual(yield* scene.inDeck(State.use((state) => state.load(path("one"), schema))), { pid: 6 })
    assert.strictEqual(yield* resume, "a new tmux window (`tmux attach -t watchdeck` shows it)")
    const plugins = [`${HOME}/lint`, "/opt/watchdeck/plugin", "/opt/watchdeck/plugin/classic"]
    const words = [`CLAUDE_CONFIG_DIR=${HOME}/work`, CLAUDE, ...PluginFolders.asOptions(plugins), "--resume", "one"]
    assert.deepStrictEqual(opened, [{ folder: PROJECT, words, how: "new-session" }])
    assert.notInclude(scene.stored(), "/lost/")
    assert.notInclude(scene.stored(), "/launches/")
  })

  test("starts a session that was killed before its first prompt under its old id", function* () {
    const { scene, opened, resume } = make()
    const record = JSON.parse(scene.disk.get(`${Scene.STATE}/${STORED[0]}`).text)
    scene.put(`${Scene.STATE}/${STORED[0]}`, JSON.stringify({ ...record, task: undefined }))
    scene.disk.delete(TRANSCRIPT)
    yield* resume
    assert.deepStrictEqual(opened[0].words.slice(-2), ["--session-id", "one"])
  })

  test("does not load watchdeck a second time where it is installed", function* () {
    const { scene, opened, resume } = make()
    scene.put(`${HOME}/work/plugins/installed_plugins.json`, '{"plugins":{"watchdeck@watchdeck":[]}}')
    yield* resume
    assert.notInclude(opened[0].words.join(" "), "/opt/watchdeck")
  })

  test("opens a session once when it is asked for twice at the same time", function* () {
    const { opened, use } = make()
    const twice = ({ resume }) =>
      Effect.all(
        [1, 2].map(() => Effect.isSuccess(resume("one"))),
        { concurrency: 2 },
      )
    assert.sameMembers(yield* use(twice), [true, false])
    assert.lengthOf(opened, 1)
  })

  test("does not open a session again whose window waits at a question", function* () {
    const { opened, resume, row } = make("asks")
    assert.include(yield* resume, "may be asking something in a new tmux window")
    assert.include(yield* resume, "is being reopened already")
    assert.deepStrictEqual([opened.length, (yield* row).status], [1, "lost"])
  })

  it.effect.each([
    [TRANSCRIPT, `${TRANSCRIPT} does not exist`],
    [`${PROJECT}/src/a`, `its folder ${PROJECT} is gone`],
    [CLAUDE, "`claude` is not on the PATH"],
    ["nothing", "Claude Code ended as it started: No conversation found."],
  ])("names the cause and leaves the session lost when %s is missing", ([path, cause]) =>
    Effect.gen(function* () {
      const { scene, resume, row } = make("fails")
      scene.disk.delete(path)
      assert.include(yield* resume, cause)
      assert.strictEqual((yield* row).status, "lost")
    }),
  )
})

test("dismiss takes only a lost session, and leaves its conversation", function* () {
  const { scene, use } = make()
  yield* scene.session("two").observe({ _tag: "Tick" })
  assert.include(yield* use(({ dismiss }) => dismiss("two")), "it is not lost")
  yield* use(({ dismiss }) => dismiss("one"))
  assert.deepStrictEqual(
    [...scene.disk.keys()].filter((path) => /\/one\b/.test(path)),
    [TRANSCRIPT],
  )
})

describe("start", () => {
  it.each([
    ["", true, ["--worktree"]],
    ["-p\nand more", true, ["--worktree", "--", "-p\nand more"]],
    ["update", false, ["--", "update "]],
  ])("passes %j", (prompt, inWorktree, args) => assert.deepStrictEqual(Task.args({ prompt, inWorktree }), args))

  it.effect.each([
    [{ folder: "~/missing" }, `${HOME}/missing is not a folder`],
    [{ inWorktree: true }, "is not in a git repository"],
    [{ prompt: "ä".repeat(50_001) }, "longer than 100000 bytes"],
    [{ prompt: "a\0" }, "null character"],
  ])("refuses bad input %#", ([task, cause]) =>
    Effect.gen(function* () {
      const { use, opened } = make()
      assert.include(yield* use(({ start }) => start({ folder: ".", prompt: "", inWorktree: false, ...task })), cause)
      assert.isEmpty(opened)
    }),
  )
})

it.effect.each([
  ["", ["~/project", "~/code/shop-api", "~/code/api", "~/project/src"]],
  ["API", ["~/code/shop-api", "~/code/api"]],
  ["shap", ["~/code/shop-api"]],
  ["~/code/", ["~/code/shop-api", "~/code/api", "~/code/blog"]],
  [`${HOME}/code/B`, ["~/code/blog"]],
  ["../code/.", ["~/code/.hidden"]],
  ["~/nowhere/", []],
])("suggests folders for %j", ([typed, expected]) =>
  Effect.gen(function* () {
    const { scene, use } = make()
    for (const name of ["api", "shop-api", "blog", ".hidden"]) scene.put(`${HOME}/code/${name}/file`, "")
    const known = ["api", "shop-api/.claude/worktrees/x", "removed"]
    const projects = Object.fromEntries(known.map((name, at) => [`${HOME}/code/${name}`, { lastStartTime: at }]))
    scene.put(`${HOME}/.claude.json`, JSON.stringify({ projects }))
    assert.deepStrictEqual(yield* use(({ suggest }) => suggest(typed)), expected)
  }),
)

test("a jump to a background session attaches, whatever pane it has inherited", function* () {
  const { scene } = make()
  const session = scene.session("two", { isAttended: false })
  yield* session.observe({ _tag: "Tick" })
  yield* session.host("idle", { kind: "bg", jobId: "b5da34d6" })
  assert.deepStrictEqual(yield* scene.inDeck(Jump.toSession(yield* session.row, yield* scene.list)), {
    _tag: "Detached",
    attach: ["env", "-u", "CLAUDE_CONFIG_DIR", CLAUDE, "attach", "b5da34d6"],
  })
})

it("reads the plugin folders from a command line", () =>
  assert.deepStrictEqual(
    PluginFolders.namedIn(["claude", "--plugin-dir", "../a", "--plugin-dir=/b", "--", "--plugin-dir=/c"], PROJECT),
    [`${HOME}/a`, "/b"],
  ))
