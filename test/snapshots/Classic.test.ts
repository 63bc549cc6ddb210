/** The bundled classic hook saves, and the bundled CLI puts back. Commands really run, in the sandbox's home. */
import { spawnSync } from "node:child_process"
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { assert, it } from "vitest"
import * as Sandbox from "../support/Sandbox.ts"
import { everything, sh, tree } from "./Scene.ts"

const WORK = `
  printf '.env\\n.claude/\\n' > .gitignore; mkdir src; echo one > src/a.ts; git add .; git commit -qm Base
  echo notes > notes.txt; chmod 640 notes.txt; echo KEY=value > .env`
const GC = "git reflog expire --expire=now --all; git gc -q --prune=now"
const COMMIT = "$(git commit-tree -m Old -p HEAD HEAD^{tree})"

const setUp = (prepare = "") => {
  const box = Sandbox.make()
  sh(box, `set -e\n${WORK}\n${prepare}`)
  const hook = (name: string, changes: object) => {
    const input = JSON.stringify(Sandbox.payload(name, { cwd: box.project, ...changes }))
    const env = { ...box.env, CLAUDE_PROJECT_DIR: box.project, CLAUDE_PID: `${process.pid}` }
    const main = join(Sandbox.ROOT, "plugin/dist/main.cjs")
    const { status, stdout } = spawnSync(process.execPath, [main, "hook", name.split(".")[0]], {
      input,
      env,
      encoding: "utf8",
    })
    assert.deepStrictEqual([status, stdout.includes('"deny"')], [0, false], stdout)
  }
  const call = (command: string, tool: object = { tool_input: { command } }) => {
    hook("PreToolUse.bash", tool)
    sh(box, command)
    hook("PostToolUse.bash", { ...tool, cwd: box.project })
  }
  const undo = (args: string[] = [], cwd = box.project) => {
    const { status, stdout, stderr } = box.cli(["undo", "--yes", ...args], { cwd })
    assert.strictEqual(status, 0, stdout + stderr)
  }
  const stored = (text: string) => sh(box, `grep -rlF -- '${text}' '${box.state}/snapshots' || true`)
  return { ...box, call, undo, stored }
}

const ZIP = `python3 -c 'import zipfile as z; z.ZipFile("../a.zip", "w").writestr("notes.txt", "packed")'`
const canUnzip = spawnSync("sh", ["-c", "command -v unzip && command -v python3"]).status === 0

it.for([
  ["rm -rf .git", ""],
  ["cd missing; rm -r src notes.txt", ""],
  ["git clone -q ~/missing $HOME-unmade; cd $HOME-unmade; git reset -q --hard", "echo edit >> src/a.ts"],
  ["tar xzf ../a.tgz", "tar czf ../a.tgz notes.txt .env; echo later >> notes.txt; echo LATER=1 >> .env"],
  ["tar -xf ../a.tar -C src --strip-components=1", "tar cf ../a.tar src; echo later >> src/a.ts"],
  ["unzip -qo ../a.zip", ZIP],
  [`git tag -d v1; ${GC}`, `git tag -a -m One v1 ${COMMIT}`],
  ["git tag -f v1", `git tag v1 ${COMMIT}`],
  [`git update-ref -d refs/heads/old; ${GC}`, `git branch old ${COMMIT}`],
  ["git update-ref refs/heads/old main", `git branch old ${COMMIT}`],
  [`git rebase -q --onto HEAD~2 HEAD~1; ${GC}`, "echo more >> README.md; git commit -qam More"],
  ["rm -r papers/*; echo > paper", "mkdir ~/p; echo 1 > ~/p/a; echo 2 > ~/b; ln -s ~/p papers; ln -s ~/b paper"],
])("puts back what %s lost", ([command, prepare], { skip }) => {
  skip(prepare === ZIP && !canUnzip, "needs unzip and python3")
  const box = setUp(prepare)
  const state = () => [everything(box), tree(`${box.home}/p`), tree(`${box.home}/b`)]
  const before = state()
  box.call(command)
  if (existsSync(`${box.project}/.git`)) assert.notDeepEqual(state(), before)
  box.undo()
  assert.deepStrictEqual(state(), before)
  sh(box, "git fsck --no-dangling")
})

it.each(["git", "ExitWorktree"])("puts back the files and the branch of a worktree that %s removed", (by) => {
  const box = setUp(`git worktree add -q -b side .claude/worktrees/side; cd .claude/worktrees/side
    git commit -q --allow-empty -m Side; echo edit >> src/a.ts; echo SIDE=1 > .env`)
  const cwd = `${box.project}/.claude/worktrees/side`
  const before = everything(box)
  const tool = { cwd, tool_name: by, tool_input: { action: "remove", discard_changes: true } }
  box.call(`git worktree remove --force ${cwd}; git branch -D side`, by === "git" ? undefined : tool)
  sh(box, GC)
  box.undo()
  assert.deepStrictEqual(everything(box), before)
})

it("lists, puts back and forgets files of a project that is gone", () => {
  const box = setUp()
  const home = { cwd: box.home }
  const list = () => JSON.parse(box.cli(["undo", "list", "--json"], home).stdout)
  box.call("rm notes.txt .env src/a.ts")
  sh(box, `rm -rf '${box.project}'`)
  assert.lengthOf(list(), 1)
  box.undo(["--", "project/notes.txt"], box.home)
  assert.deepStrictEqual([readdirSync(box.project), box.read("notes.txt")], [["notes.txt"], "notes\n"])
  box.cli(["undo", "forget", "--", ".env"])
  assert.strictEqual(box.stored("KEY=value"), "")
  box.cli(["undo", "forget", "--all"])
  assert.deepStrictEqual([list(), readdirSync(`${box.state}/snapshots/objects`)], [[], []])
})

it("forgets what was overwritten through a link by the link's name", () => {
  const box = setUp("echo private > ~/shared; ln -s ~/shared linked")
  box.call("echo > linked")
  assert.notStrictEqual(box.stored("private"), "")
  box.cli(["undo", "forget", "--", "linked"])
  assert.strictEqual(box.stored("private"), "")
})

it("reads undoExclude as people spell it", () => {
  const files = ["a.pem", "a.key", "local/a", "data/a", "~/one/a", "~/two/a", "~/real/a"]
  const box = setUp(`mkdir local data ~/one ~/two ~/real; ln -s real ~/linked
    for file in ${files.join(" ")}; do echo private > $file; done`)
  box.configure({ undoExclude: ["*.{pem,key}", "./local", "data/", "$HOME/one", "${HOME}/two/*", "~/linked/**"] })
  box.call(`rm notes.txt ${files.join(" ")}`)
  box.undo()
  assert.deepStrictEqual([box.stored("private"), box.read("notes.txt")], ["", "notes\n"])
})

it("opens a snapshot in the first format", () => {
  const box = Sandbox.make()
  const store = `${box.state}/snapshots`
  cpSync(join(Sandbox.ROOT, "test/fixtures/snapshots-1"), store, { recursive: true })
  sh(box, `chmod -R go= '${box.state}'`)
  const [name] = readdirSync(`${store}/list`)
  for (const file of [`${store}/list/${name}`, `${store}/content/${name}`])
    writeFileSync(file, readFileSync(file, "utf8").replaceAll("/home/dev", box.home))
  assert.strictEqual(box.cli(["undo", name.replace(".json", ""), "--yes"]).status, 0)
  assert.strictEqual(
    sh(box, "cat docs/notes.txt; readlink docs/link; git log -1 --format=%s old; git stash list --format=%gs"),
    "notes\nnotes.txt\nOld\nOn main: Draft\n",
  )
  assert.match(tree(box.project)["/docs/notes.txt"], /^640 /)
})
