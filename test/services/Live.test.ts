/** Both live implementations of Files and Processes keep the same contract. */
import { execFileSync } from "node:child_process"
import { linkSync, statSync, symlinkSync } from "node:fs"
import { assert, describe, it } from "@effect/vitest"
import { Effect } from "effect"
import { Files } from "../../src/services/Files.ts"
import * as NodeEnvironment from "../../src/services/node/Environment.ts"
import * as NodeLayer from "../../src/services/node/Layer.ts"
import * as PlatformLayer from "../../src/services/platform/Layer.ts"
import { Processes } from "../../src/services/Processes.ts"
import * as Sandbox from "../support/Sandbox.ts"

const reasonOf = (failing) => Effect.map(Effect.flip(failing), ({ reason }) => reason)

describe.each([
  ["over Node", NodeLayer.core],
  ["over Effect's platform", PlatformLayer.core],
])("the services %s", (_, core) => {
  const test = (name, body) =>
    it.live(name, () => {
      const box = Sandbox.make()
      return Effect.gen(function* () {
        yield* body({ box, files: yield* Files, processes: yield* Processes })
      }).pipe(Effect.provide(core(NodeEnvironment.make(box.project, box.env))))
    })

  test("take a missing path for no error", function* ({ box, files }) {
    for (const path of [`${box.project}/none`, `${box.project}/README.md/below`]) {
      assert.isUndefined(yield* files.read(path))
      assert.isUndefined(yield* files.stat(path))
      assert.isUndefined(yield* files.realPath(path))
      assert.isEmpty(yield* files.list(path))
      yield* files.remove(path)
    }
  })

  test("make private files and folders, and never replace one", function* ({ box, files }) {
    const path = `${box.home}/a/b/file`
    assert.deepStrictEqual([yield* files.create(path, "one"), yield* files.create(path, "two")], [true, false])
    yield* files.append(path, " more")
    assert.strictEqual(yield* files.read(path), "one more")
    assert.deepStrictEqual([...(yield* files.readBytes(path, 6, 10))], [...Buffer.from("re")])
    assert.deepStrictEqual([statSync(path).mode & 0o777, statSync(`${box.home}/a/b`).mode & 0o777], [0o600, 0o700])
    yield* files.remove(path)
    yield* files.remove(`${box.home}/a/b`)
    assert.isEmpty(yield* files.list(`${box.home}/a`))
  })

  test("refuse a pipe, a file past the limit and a link", function* ({ box, files }) {
    const [pipe, soft, hard] = ["pipe", "soft", "hard"].map((name) => `${box.home}/${name}`)
    const file = box.write("file", "12345")
    execFileSync("mkfifo", [pipe])
    symlinkSync(box.project, soft)
    linkSync(file, hard)
    assert.strictEqual(yield* reasonOf(files.read(pipe)), "is not a regular file")
    assert.strictEqual(yield* reasonOf(files.read(file, 4)), "is larger than 4 bytes")
    assert.strictEqual(yield* reasonOf(files.append(hard, "x")), "has more than one link")
    assert.strictEqual(yield* reasonOf(files.secure(soft)), "is a symbolic link")
    assert.include(yield* files.stat(soft), { kind: "dir", isLink: true })
  })

  test("give a program its input, and report its output and exit code", function* ({ processes }) {
    const ended = yield* processes.run(["sh", "-c", "cat; echo $NAME >&2; exit 3"], { stdin: "ä", env: { NAME: "x" } })
    assert.deepStrictEqual(ended, { exitCode: 3, stdout: "ä", stderr: "x\n" })
  })

  test("say why a program cannot start", function* ({ processes: { run } }) {
    assert.strictEqual(yield* reasonOf(run(["no-such-program"], { cwd: "/" })), "is not installed")
    assert.strictEqual(yield* reasonOf(run([process.execPath], { cwd: "/no/such/folder" })), "has no folder to run in")
  })
})
