import { rmSync, symlinkSync } from "node:fs"
import { assert, describe, it, onTestFinished } from "vitest"
import * as Context from "./Context.ts"

const fresh = () => {
  const gate = Context.make()
  onTestFinished(gate.remove)
  const reasonFor = async (command: string) => (await gate.findings(command))[0]?.reason ?? "runs"
  return { ...gate, reasonFor }
}

describe("a recursive delete inside the project", () => {
  it("asks only while the folder holds uncommitted work", async () => {
    const { write, git, reasonFor, project } = fresh()
    assert.strictEqual(await reasonFor("rm -rf src"), "runs")
    write("src/index.ts", "changed\n")
    write("docs/new page.md", "new\n")
    for (const command of [
      "rm -rf src",
      "rm -r s*",
      "rm -r docs/",
      "find . -name '*.md' -delete",
      "git rm -f src/index.ts",
    ])
      assert.include(await reasonFor(command), "not committed", command)
    git("add", "src", "docs")
    assert.include(await reasonFor("cd docs && rm -rf ../src"), "not committed")
    git("commit", "-m", "Keep it")
    rmSync(`${project}/src/index.ts`)
    assert.strictEqual(await reasonFor("rm -rf src docs"), "runs")
  })

  it("never asks for build output, ignored or not, but does for sources in a folder of that name", async () => {
    const { write, reasonFor } = fresh()
    for (const file of ["build/a.js", "coverage/a.html", "src/__pycache__/a.pyc", "target/a"]) write(file, "\n")
    assert.strictEqual(await reasonFor("rm -rf build coverage src target"), "runs")
    write("src/build/plan.ts", "\n")
    assert.include(await reasonFor("rm -rf src/build"), "not committed")
  })

  it("takes everything that exists for uncommitted where there is no repository", async () => {
    const { project, reasonFor } = fresh()
    rmSync(`${project}/.git`, { recursive: true })
    assert.include(await reasonFor("rm -rf src"), "not committed")
    assert.strictEqual(await reasonFor("rm -rf dist build missing"), "runs")
  })

  it("follows a link that leads out, unless only the link would go", async () => {
    const { home, project, write, git, reasonFor } = fresh()
    write(`${home}/photos/2020/a.jpg`, "\n")
    symlinkSync(`${home}/photos`, `${project}/photos`)
    git("add", "photos")
    git("commit", "-m", "Link the photos")
    assert.strictEqual(await reasonFor("rm -rf photos"), "runs")
    for (const target of ["photos/", "photos/2020", "photos/*"])
      assert.include(await reasonFor(`rm -rf ${target}`), "outside the project", target)
  })

  it("knows a project under the temporary folder for the project", async () => {
    const { home, project, reasonFor } = fresh()
    for (const target of [project, home, `${home.slice(0, -2)}*`])
      assert.include(await reasonFor(`rm -rf ${target}`), "whole project", target)
  })
})

it("reads a lone word after checkout as a branch where one has that name", async () => {
  const { git, classOf } = fresh()
  assert.strictEqual(await classOf("git checkout src"), "destructive")
  git("branch", "src")
  assert.strictEqual(await classOf("git checkout src"), "allow")
})

it("reads the script file that an SQL client is given", async () => {
  const { write, classOf } = fresh()
  write("down.sql", "\uFEFF-- undo\r\nDROP TABLE users;\r\n")
  write("up.sql", "CREATE TABLE users (id int);\nDELETE FROM users\n  WHERE id = 0;\n")
  for (const line of ["psql -f FILE", "mysql app < FILE", "cat FILE | sqlite3 app.db"]) {
    assert.strictEqual(await classOf(line.replace("FILE", "down.sql")), "destructive", line)
    assert.strictEqual(await classOf(line.replace("FILE", "up.sql")), "allow", line)
  }
})

it("gives its reason in German", async () => {
  const { configure, reasonFor } = fresh()
  configure({ language: "de" })
  assert.strictEqual(
    await reasonFor("rm -rf ."),
    "Das löscht einen Ordner samt Inhalt. Es würde das ganze Projekt löschen.",
  )
})
