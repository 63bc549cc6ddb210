import { join } from "node:path"
import * as Effect from "effect/Effect"
import { assert, it } from "vitest"
import { Git } from "../../src/services/Git.ts"
import * as Sandbox from "../support/Sandbox.ts"
import { ODD_SETTINGS } from "./Machine.ts"

const READS = [
  ["status", "--porcelain"],
  ["--literal-pathspecs", "status", "--porcelain=v2", "--branch"],
  ["status", "--porcelain", "-z", "-uall", "--", ":(glob)*.md"],
  ["log", "-1", "--format=%H %s"],
  ["rev-parse", "--show-toplevel"],
]

it("what watchdeck reads from git does not depend on the user's settings and variables", async () => {
  const box = Sandbox.make()
  box.git("-c", "protocol.file.allow=always", "submodule", "add", "-b", "main", box.remote, "sub")
  box.git("commit", "-m", "Grüße")
  box.git("mv", "README.md", "Read.md")
  for (const name of ["read.md", "über.md", "sub/new.md"]) box.write(name, "new\n")
  const read = (variables = {}) =>
    Effect.runPromise(
      Git.use((git) => Effect.forEach(READS, (args) => git.read(box.project, args))).pipe(
        Effect.provide(box.layer(variables)),
      ),
    )
  const expected = await read()
  assert.strictEqual(expected[0], "R  README.md -> Read.md\n M sub\n?? read.md\n?? über.md\n")

  const more = `[status]\nshowUntrackedFiles = no\nrenames = false\n[diff]\nignoreSubmodules = all\norderFile = /missing
[submodule "sub"]\nignore = all\n[filter "broken"]\nclean = false\nrequired = true`
  box.write(join(box.home, ".gitconfig"), [...ODD_SETTINGS, more].join("\n"))
  box.write(join(box.home, ".config/git/attributes"), "* filter=broken\n")
  const variables = { GIT_DIR: box.remote, GIT_INDEX_FILE: join(box.home, "index"), GIT_LITERAL_PATHSPECS: "1" }
  assert.deepStrictEqual(await read(variables), expected)
})

it("a push is not plain in a session whose GIT_DIR selects another repository", () => {
  const box = Sandbox.make()
  const action = (env = {}) =>
    JSON.parse(box.cli(["explain", "--json", "--", "git push origin feat/x"], { env }).stdout).action
  assert.deepStrictEqual([action(), action({ GIT_DIR: box.remote })], ["run", "confirm"])
})
