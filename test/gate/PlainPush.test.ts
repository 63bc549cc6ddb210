/** Each clause of the plain-push rule, on a real repository. */
import { rmSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { assert, describe, it, onTestFinished } from "vitest"
import * as Context from "./Context.ts"

const setUp = () => {
  const gate = Context.make()
  onTestFinished(gate.remove)
  /** `plain`, or the name of the clause that holds the push. */
  const clauseOf = async (line: string) => {
    const finding = (await gate.findings(line)).find(({ rule }) => rule === "outward.push")
    return finding === undefined ? "plain" : /^([^:(]+)/.exec(finding.clause)?.[1].trim()
  }
  const expect = async (clause: string, ...lines: string[]) => {
    for (const line of lines) assert.strictEqual(await clauseOf(line), clause, line)
  }
  const withConfig = async (key: string, value: string, clause: string, line: string) => {
    gate.git("config", key, value)
    assert.strictEqual(await clauseOf(line), clause, `${key}=${value}`)
    gate.git("config", "--unset", key)
  }
  return { ...gate, expect, withConfig }
}

const AFTER_COMMIT = "git commit -m x && git push"

it("options", async () => {
  const { expect } = setUp()
  await expect(
    "plain",
    "git push -uqv --no-progress origin HEAD",
    "git push -fn origin main",
    "git push --dry origin :x",
  )
  await expect("Options", "git push --no-verify", "git push origin feat/x -f", "git push -o -n", "git -c a.b=c push")
})

describe("destination", () => {
  it("is one feature branch on a configured remote", async () => {
    const { expect, git, remote } = setUp()
    for (const branch of ["trunk", "feat/y", "v1"]) git("branch", branch)
    git("tag", "v1")
    git("push", "origin", "trunk")
    git("remote", "set-head", "origin", "trunk")
    git("symbolic-ref", "refs/heads/alias", "refs/heads/main")
    await expect("plain", "git push origin feat/y")
    const refspecs = [
      "Main",
      "trunk",
      "head",
      "v1",
      "alias",
      "+feat/x",
      "feat/x:feat/x",
      "feat/x feat/y",
      "$B",
      "nowhere",
    ]
    await expect("Destination", ...refspecs.map((refspec) => `git push origin ${refspec}`), `git push ${remote} feat/x`)
    git("checkout", "--detach")
    await expect("Destination", "git push origin HEAD")
  })

  it("a push from a feature branch that names HEAD:main is held", () =>
    setUp().expect("Destination", "git push origin HEAD:main"))
})

it("push settings", async () => {
  const { withConfig } = setUp()
  for (const setting of [
    "push.default=current",
    "push.autoSetupRemote=true",
    "remote.pushDefault=origin",
    "submodule.recurse=false",
  ])
    await withConfig(...setting.split("="), "plain", "git push")
  for (const setting of [
    "push.default=matching",
    "push.followTags=true",
    "remote.origin.push=HEAD:main",
    "remote.origin.mirror=true",
    "remote.origin.pushurl=/other",
    "remote.pushDefault=fork",
    "branch.feat/x.pushRemote=fork",
    "submodule.recurse=true",
  ])
    await withConfig(...setting.split("="), "Push settings", "git push")
})

it("folder: a push is judged where git will really run", async () => {
  const { expect, git, home, project } = setUp()
  git("worktree", "add", "../on-main", "main")
  symlinkSync(join(home, "on-main"), join(project, "link"))
  await expect("Destination", "cd ../on-main && git push", "git -C ../on-main push", "cd link; git push")
  await expect(
    "plain",
    "cd ../on-main && git -C ../project push",
    "(cd ../on-main); git push",
    "cd ../on-main; cd -; git push",
  )
  await expect(
    "Folder",
    "cd $DIR && git push",
    "cd ../gone && git push",
    "git -C ../on-main status && git push",
    "git status && cd ../on-main; git push",
  )
})

it("earlier commands", async () => {
  const { expect } = setUp()
  const before = (...steps: string[]) => steps.map((step) => `${step} && git push`)
  await expect(
    "plain",
    ...before(
      "git rev-parse HEAD",
      "git checkout -- src",
      "git fetch origin",
      "git show --stat",
      "git commit -F - <<< x",
    ),
  )
  await expect(
    "Earlier commands",
    ...before(
      "npm test",
      "git switch main",
      "git config a.b c",
      "git commit",
      "git log --output=x",
      "git diff --ext-diff",
    ),
    ...before("git show --textconv", "git fetch --upload-pack=x", "git fetch ext::x", 'git commit -m "$(./message)"'),
    "sudo git push",
  )
})

it("earlier redirections and variables", async () => {
  const { expect } = setUp()
  await expect("plain", "git status >/dev/null 2>&1 && git push >&2", "export NO_COLOR=1; env LANG=C git push")
  await expect(
    "Earlier redirections",
    "git status > x && git push",
    "git status &>> x; git push",
    "> x; git push",
    "{ git push; } 2> x",
  )
  await expect(
    "Variables set",
    "PATH=. git push",
    "HOME=/x; git push",
    "export GIT_DIR=x; git push",
    "HUSKY=0 git commit -m x; git push",
  )
})

it("hooks", async () => {
  const { expect, write, git, project, withConfig } = setUp()
  write(".git/hooks/pre-commit", "", 0o755)
  await expect("Hooks", AFTER_COMMIT, `cd src && ${AFTER_COMMIT}`)
  await expect("plain", "git push", "git add src && git push")
  rmSync(join(project, ".git/hooks/pre-commit"))
  await withConfig("hook.lint.command", "x", "Hooks", AFTER_COMMIT)
  write("hooks/commit-msg", "", 0o755)
  await withConfig("core.hooksPath", "hooks", "Hooks", `cd src && ${AFTER_COMMIT}`)
  git("config", "core.hooksPath", ".husky/_")
  write(".husky/_/pre-commit", "", 0o755)
  write(".husky/pre-push", "")
  await expect("plain", AFTER_COMMIT)
  write(".husky/pre-commit", "")
  await expect("Hooks", AFTER_COMMIT)
})

it("the repository, when a git step comes first", async () => {
  const { expect, git, withConfig } = setUp()
  for (const key of [
    "core.fsmonitor",
    "diff.external",
    "filter.a.clean",
    "diff.a.textconv",
    "core.sshCommand",
    "credential.helper",
    "include.path",
  ])
    await withConfig(key, "x", "The repository", "git status && git push")
  await withConfig("core.sshCommand", "x", "plain", "git push")
  git("update-index", "--add", "--cacheinfo", `160000,${git("rev-parse", "HEAD")},vendor`)
  await expect("The repository", "cd src && git status && git push")
})

it("a push is held when git cannot be read", async () => {
  const { expect, write } = setUp()
  write(".git/config", "[broken")
  await expect("Folder", "git push")
})
