/** What git commands would lose, and when they run unasked. The commands are judged and never run. */
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, relative } from "node:path"
import * as Effect from "effect/Effect"
import { assert, it, onTestFinished } from "vitest"
import * as ExplainInput from "../../src/domain/gate/ExplainInput.ts"
import * as Finding from "../../src/domain/gate/Finding.ts"
import * as Gate from "../../src/programs/gate/Gate.ts"
import * as ScratchRepositories from "../../src/programs/gate/ScratchRepositories.ts"
import * as Session from "../../src/services/Session.ts"
import { fill } from "../fixtures/corpus/tokens.mjs"
import * as Context from "./Context.ts"

const setUp = () => {
  const box = Context.make()
  onTestFinished(box.remove)
  const request = (line: string) => ExplainInput.request("Bash", line, box.project, box.project)
  const judge = (line: string) => Effect.runPromise(Effect.provide(Gate.judge(request(line)), box.layer()))
  return {
    ...box,
    request,
    exposure: async (line: string) => (await judge(line)).exposure,
    saves: async (line: string) =>
      (await judge(line)).exposure.saves.map((path) => relative(box.project, path)).toSorted(),
    stake: (line: string) => Effect.runPromise(Effect.provide(Gate.stake(request(line)), box.layer())),
    expect: async (action: string, ...lines: ReadonlyArray<string>) => {
      for (const line of lines) {
        const { findings } = await judge(line)
        assert.deepStrictEqual(
          [Finding.gravest(findings), Finding.strictest(findings, "balanced")],
          ["destructive", action],
          line,
        )
      }
    },
  }
}

it("runs what loses nothing, and asks where that is not certain", async () => {
  const { expect, git } = setUp()
  git("branch", "merged")
  await expect("run", "git reset --hard && git clean -fd", "git restore .", "git checkout -- src", "git stash clear")
  await expect("run", "git branch -D merged", "git branch -D missing", "rm -rf ~/missing", "git clean -fdx dist")
  await expect("ask", "git clean -fdx", "git reset --hard nowhere", "git reset --hard $REF", "git branch -D $NAME")
  await expect("ask", "chroot /mnt rm -rf /missing", "rm -rf /dev", "rm -rf C:/Users")
  await expect("ask", "make; git reset --hard", "git reset --hard; echo x > src/index.ts; git reset --hard")
  await expect("ask", "ssh box git reset --hard", "GIT_DIR=x git reset --hard", "cd $DIR && git reset --hard")
  await expect("ask", "while true; do git reset --hard; make; done", "mv src ~/missing; rm -rf ~/missing")
  await expect("ask", `${"git reset --hard; ".repeat(25)}make; git reset --hard`, "git gc --prune=now")
}, 60_000)

it("names edits, untracked files and stashes", async () => {
  const { expect, git, write, saves, stake, exposure, project } = setUp()
  write("src/index.ts", "stashed\n")
  git("stash", "push", "-m", "later")
  write("src/index.ts", "a\nb\nc\n")
  write('new "ü".txt', "\n")
  await expect("ask", "git reset --hard", "git clean -f", "git checkout src", "git stash drop", "git checkout -f")
  await expect("run", "git restore package.json", "git stash drop 3", "git clean -f -e '*.txt'")
  assert.deepStrictEqual(await saves("git -C src stash -u"), ['new "ü".txt', "src/index.ts"])
  assert.deepStrictEqual(await saves("git clean -fdx"), [".env", 'new "ü".txt'])
  assert.deepStrictEqual(await saves("git stash pop"), ["src/index.ts"])
  assert.deepStrictEqual(await saves("git rm package.json; git mv .env.example a"), [".env.example", "package.json"])
  assert.deepStrictEqual((await exposure("git stash pop")).repositories, [
    { root: project, tips: ["refs/stash"], keeps: [] },
  ])
  assert.deepStrictEqual(await stake("git reset --hard && git clean -fd && git stash clear"), {
    lines: [
      "2 paths are at stake:",
      "  src/index.ts  +3 −1",
      '  new "ü".txt  untracked',
      "1 stash would be dropped:",
      "  stash@{0} On feat/x: later",
    ],
    isComplete: true,
  })
  assert.isFalse((await stake("git reset --hard; docker volume rm db")).isComplete)
  for (let index = 0; index < 30; index++) write(`notes/${index}`, "\n")
  assert.strictEqual((await stake("rm -rf notes")).lines.at(-1), "  and 21 more")
}, 60_000)

it("names the commits that exist nowhere else, masked", async () => {
  const { expect, git, stake, exposure } = setUp()
  const token = fill("{{token:github-classic}}", 1)
  git("commit", "--allow-empty", "-m", `Use ${token}`)
  await expect("ask", "git reset --hard HEAD~1")
  const { lines } = await stake("git reset --hard HEAD~1")
  assert.strictEqual(lines[0], "1 commit exists nowhere else:")
  assert.notInclude(lines.join(), token)
  assert.deepInclude((await exposure("git reset --hard HEAD~1")).repositories[0], {
    tips: ["HEAD"],
    keeps: [git("rev-parse", "HEAD~1").trim()],
  })
  assert.include((await exposure("git switch main && git reset --hard HEAD~1")).repositories[0]?.tips, "*")
  git("branch", "one")
  await expect("run", "git reset --hard HEAD~1")
  git("reset", "--hard", "HEAD~1")
  git("branch", "two", "one")
  await expect("run", "git branch -D one")
  await expect("ask", "git branch -D one two", "git branch -D one; git branch -D two")
}, 60_000)

it("sees the files that git status hides", async () => {
  const { expect, git, write, saves } = setUp()
  git("switch", "-c", "with-env")
  git("add", "-f", ".env")
  git("commit", "-m", "Track it")
  git("switch", "feat/x")
  write(".env", "mine\n")
  assert.deepStrictEqual(await saves("git switch with-env"), [".env"])
  await expect("ask", "git reset --hard with-env")
  git("update-index", "--assume-unchanged", "package.json")
  write("package.json", "{}\n")
  assert.deepStrictEqual(await saves("git reset --hard"), ["package.json"])
  await expect("ask", "git reset --hard")
}, 60_000)

it("leaves a repository alone that the line or the session has made under the temporary folder", async () => {
  const { expect, git, write, request, layer, project } = setUp()
  const folder = mkdtempSync(join(tmpdir(), "scratch-"))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const probe = join(folder, "probe")
  await expect("run", `git init ${probe} && cd ${probe} && echo 1 > a && git restore a`)
  await expect("run", 'cd "$(mktemp -d)" && git init && touch a && git clean -f')
  await expect("ask", `cd ${probe}; git init; git reset --hard`, "git init ~/probe && git -C ~/probe clean -f")
  const clone = `git clone https://example.com/r.git ${probe}`
  await expect("ask", `${clone}; cd ${probe}; git reset --hard`, `${clone} | tail; cd ${probe}\ngit clean -f`)
  await expect("run", `${clone} && cd ${probe} && git reset --hard`, `${clone}; cd ${probe} && git reset --hard`)
  await expect("run", `${clone}; git -C ${probe} reset --hard`, `mkdir ${probe}; cd ${probe}; git init; git clean -f`)
  git("init", join(folder, "theirs"))
  const inner = join(folder, "theirs/inner")
  await expect("ask", `mkdir ${inner}; git clone https://example.com/r.git ${inner}; git -C ${inner} reset --hard`)

  const actionIn = (id: string, line: string) =>
    ScratchRepositories.judge(request(line)).pipe(
      Effect.map(({ findings }) => Finding.strictest(findings, "balanced")),
      Effect.provide(Session.layerOnDisk({ id, cwd: project, project, transcript: undefined })),
      Effect.provide(layer()),
      Effect.runPromise,
    )
  await actionIn("maker", `git init ${probe}`)
  git("init", probe)
  write(join(probe, "a"), "\n")
  assert.strictEqual(await actionIn("maker", `cd ${probe} && git add . && git clean -f`), "run")
  assert.strictEqual(await actionIn("maker", `rm -rf ${probe}; cd ${probe}; git clean -f`), "ask")
  assert.strictEqual(await actionIn("other", `git -C ${probe} clean -f`), "ask")
  await expect("ask", `git init ${probe} && git -C ${probe} clean -f`)
}, 60_000)

it("asks where a failed cd or a script could change what is lost", async () => {
  const { expect, write } = setUp()
  await expect("ask", "cd ~/missing; rm -rf src")
  await expect("run", "cd ~/missing && rm -rf src")
  write("tidy.sh", "python3 generate.py\ngit reset --hard\n")
  await expect("ask", "bash tidy.sh", ". ./tidy.sh")
})

it("explain lists only what would be saved", () => {
  const { cli, configure, project } = setUp()
  const saves = () => JSON.parse(cli(["explain", "--json", "--", "rm .env package.json"]).stdout).saves
  configure({ undoExclude: [".env"] })
  assert.deepStrictEqual(saves(), [join(project, "package.json")])
  configure({ undo: false })
  assert.deepStrictEqual(saves(), [])
})
