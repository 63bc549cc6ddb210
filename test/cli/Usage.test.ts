/** What the command line says to someone who does not know it yet. */
import { assert, it } from "vitest"
import * as ProjectSlug from "../../src/domain/claude/ProjectSlug.ts"
import * as Brief from "../../src/domain/handoff/Brief.ts"
import * as Sandbox from "../support/Sandbox.ts"

it.each([
  ["instal", /Did you mean "install"\?\nSee `watchdeck --help`/],
  ["ls --jsno", /"--json"\?\nSee `watchdeck ls --help`/],
  ["approve", /Missing required argument: id/],
  ["explain git push --force", /Put -- before .* watchdeck explain -- git push/],
  ["run --model opus", /Put -- before .* watchdeck run -- --model/],
  ["theme dashboard", /There are: list, preview, set\./],
])("answers `%s` in a few lines on stderr, and exits 2", (line, expected) => {
  const { status, stdout, stderr } = Sandbox.make().cli(line.split(" "))
  assert.deepStrictEqual([status, stdout], [2, ""])
  assert.match(stderr, expected)
  assert.isAtMost(stderr.trim().split("\n").length, 4)
})

it("lists every command under a job", () => {
  const { stdout } = Sandbox.make().cli(["--help"])
  const groups = Array.from(stdout.matchAll(/^(\w.*):\n((?: {2}.*\n)+)/gm))
  const jobOf = (name: string) => groups.find(([, , rows]) => rows.match(/(?<=^ {2})\S+/gm).includes(name))?.[1]
  assert.deepStrictEqual(["install", "ls", "run", "undo", "memory"].map(jobOf), [
    "Set up",
    "Watch and answer sessions",
    "Start and steer sessions",
    "Guard your work",
    "Work on several machines",
  ])
  // This heading would hold the commands that have no group.
  assert.notInclude(stdout, "SUBCOMMANDS")
})

it("takes help as a word too", () => {
  const { cli } = Sandbox.make()
  assert.include(cli(["help"]).stdout, "\n\nEXAMPLES")
  assert.strictEqual(cli(["help", "memory"]).stdout, cli(["memory", "--help"]).stdout)
})

it.each([
  ["exceptions", "nope.rule", "names no rule"],
  // A setup script may name a theme before it copies the file.
  ["theme", "nope", 'no theme "nope"'],
  ["softThreshold", "90", "is not below"],
])("says at once, and in `config` and `doctor`, that %s %s does not do what it seems to", (key, value, words) => {
  const { cli } = Sandbox.make()
  const { status, stderr } = cli(["config", "set", key, value])
  assert.strictEqual(status, 0)
  assert.include(stderr, words)
  assert.strictEqual(cli(["config", "set", "profile", "strict"]).stderr, "")
  assert.include(cli(["config"]).stderr, words)
  assert.include(cli(["doctor"]).stdout, words)
})

it.each(["rules", "memory status", "memory sync", "handoff auto"])("writes the home folder as ~ in `%s`", (line) => {
  const { stdout, stderr } = Sandbox.make().cli(line.split(" "))
  assert.include(stdout + stderr, " ~/")
})

it("says that there are no briefs, whichever command asks for one", () => {
  const { cli } = Sandbox.make()
  for (const verb of ["show", "discard", "restore"])
    assert.include(cli(["handoff", verb]).stderr, cli(["handoff", "list"]).stdout)
})

it("offers a brief to one next session, however often it is restored", () => {
  const { cli, write, home, project } = Sandbox.make()
  const header = { id: "old", at: 0, kind: "snapshot", content: "facts", session: "s", terminal: null, head: null }
  write(`${home}/.claude/handoffs/${ProjectSlug.of(project)}/old.md`, Brief.encode({ ...header, body: "Facts" }))
  assert.include(cli(["handoff", "restore", "old"]).stdout, "a copy of it")
  for (const id of ["old", "latest"]) assert.include(cli(["handoff", "restore", id]).stdout, "already")
  assert.lengthOf(cli(["handoff", "list"]).stdout.match(/waiting/g), 1)
})

it("says what memory init has set up, and how long ago the last sync was", () => {
  const { cli, git, home } = Sandbox.make()
  git("init", "--bare", `${home}/memory.git`)
  assert.include(cli(["memory", "init", `${home}/memory.git`]).stdout, "sessions sync by themselves")
  assert.match(cli(["memory", "status"]).stdout, /last sync +\w+ ago/)
  cli(["config", "set", "memoryAutoSync", "false"])
  assert.include(cli(["memory", "init", `${home}/memory.git`]).stdout, "memoryAutoSync is off")
})
