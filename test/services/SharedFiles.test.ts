/** Files that several processes change at once, that a full disk cuts short, or that grow without end. */
import { execFile, spawnSync } from "node:child_process"
import { appendFileSync, readdirSync, statSync, symlinkSync } from "node:fs"
import { promisify } from "node:util"
import { assert, describe, it } from "@effect/vitest"
import { Effect, Fiber, Stream } from "effect"
import { TestClock } from "effect/testing"
import * as UserJsonFile from "../../src/programs/base/UserJsonFile.ts"
import { lines } from "../../src/services/Files.ts"
import * as Lock from "../../src/services/Lock.ts"
import { State } from "../../src/services/State.ts"
import * as World from "../../src/services/test/World.ts"
import * as Sandbox from "../support/Sandbox.ts"

const receipt = (session = "aaaa") =>
  `${JSON.stringify({ version: 1, time: "2026-01-02T03:04:05.000Z", session, kind: "push", profile: "balanced", outcome: "confirmed", sha256: "0".repeat(64) })}\n`

describe("a file that several processes change", () => {
  it("keeps every setting of four `config set` at once", async () => {
    const box = Sandbox.make()
    const wanted = { profile: "strict", language: "de", theme: "minimal", icons: "ascii" }
    await Promise.all(
      Object.entries(wanted).map(([key, value]) =>
        promisify(execFile)(process.execPath, [Sandbox.CLI, "config", "set", key, String(value)], { env: box.env }),
      ),
    )
    assert.deepInclude(JSON.parse(box.read(`${box.home}/.config/watchdeck/config.json`)), wanted)
    assert.deepStrictEqual(readdirSync(`${box.home}/.config/watchdeck`), ["config.json"])
  })

  it("keeps the record of two `install`s at once, each for another Claude Code folder", async () => {
    const box = Sandbox.make()
    box.write(`${box.home}/stand-ins/claude`, "#!/bin/sh\nsleep 0.3\necho 2.1.358\n", 0o755)
    const folders = [`${box.home}/one`, `${box.home}/two`]
    const install = (folder) => {
      const env = { ...box.env, PATH: `${box.home}/stand-ins:${box.env.PATH}`, CLAUDE_CONFIG_DIR: folder }
      // The stand-in registers nothing, so `install` ends by saying that the plugin will not act.
      return new Promise((done) =>
        execFile(process.execPath, [Sandbox.CLI, "install"], { env, cwd: box.project }, done),
      )
    }
    await Promise.all(folders.map(install))
    const { places } = JSON.parse(box.read(`${box.home}/.local/share/watchdeck/install.json`))
    assert.sameMembers(
      places.map(({ claude }) => claude),
      folders,
    )
    assert.notInclude(readdirSync(box.home), ".watchdeck-install.lock")
  })

  it.live("keeps every change, also those made through a link", () => {
    const box = Sandbox.make()
    const paths = [box.write("a.json", '{"count": 0}'), `${box.home}/link.json`]
    symlinkSync(paths[0], paths[1])
    const add = (path) => UserJsonFile.update(path, ({ values }) => JSON.stringify({ count: values.count + 1 }))
    return Effect.gen(function* () {
      yield* Effect.forEach([...paths, ...paths, ...paths], add, { concurrency: "unbounded" })
      assert.strictEqual(box.read("a.json"), '{"count":6}')
    }).pipe(Effect.provide(box.layer()))
  })

  it.live("is not saved over what an editor wrote meanwhile", () => {
    const box = Sandbox.make()
    const path = box.write("a.json", "{}")
    return Effect.gen(function* () {
      const file = yield* UserJsonFile.open(path)
      box.write(path, '{"theirs": 1}')
      assert.match((yield* Effect.flip(UserJsonFile.save(file, '{"ours": 1}'))).message, /changed by another program/)
      assert.strictEqual(box.read(path), '{"theirs": 1}')
    }).pipe(Effect.provide(box.layer()))
  })

  it.effect("stays locked for as long as the work takes", () =>
    Effect.gen(function* () {
      const steps = []
      const work = (name) =>
        Effect.gen(function* () {
          steps.push(`${name} starts`)
          yield* Effect.sleep("30 seconds")
          steps.push(`${name} ends`)
        })
      const both = yield* Effect.forkChild(
        Effect.forEach(["a", "b"], (name) => Lock.during("/lock", work(name)), { concurrency: 2 }),
      )
      yield* TestClock.adjust("2 minutes")
      yield* Fiber.join(both)
      assert.deepStrictEqual(steps, ["a starts", "a ends", "b starts", "b ends"])
    }).pipe(Effect.provide(World.make().layer)),
  )
})

describe("a file of lines", () => {
  it.skipIf(process.platform !== "linux").each(["node", "platform"])(
    "gets no half line from a write that is cut short (%s layer)",
    (layer) => {
      const box = Sandbox.make()
      const path = box.write("log", `${"x".repeat(1000)}\n`)
      const from = (file) => JSON.stringify(`${Sandbox.ROOT}/src/services/${file}.ts`)
      const script = `
        import * as Effect from "effect/Effect"
        import { Files } from ${from("Files")}
        import { core } from ${from(`${layer}/Layer`)}
        process.on("SIGXFSZ", () => {})
        const append = Files.use((files) => files.append(process.argv[1], "y".repeat(100)))
        const environment = { variables: {}, folders: {}, cwd: "/" }
        console.log((await Effect.runPromise(Effect.provide(Effect.flip(append), core(environment)))).reason)`
      const args = ["--fsize=1024", process.execPath, "--input-type=module", "-e", script, path]
      const { stdout, stderr } = spawnSync("prlimit", args, { cwd: Sandbox.ROOT, encoding: "utf8" })
      assert.strictEqual(stdout.trim(), "no space left on device", stderr)
      assert.strictEqual(statSync(path).size, 1001)
    },
  )

  it.live("starts a new line after one that a crash left unfinished", () => {
    const box = Sandbox.make()
    box.write(`${box.state}/log`, "whole\nha")
    return Effect.gen(function* () {
      yield* State.use((state) => Effect.andThen(state.append("log", "one\n"), state.append("log", "two\n")))
      assert.strictEqual(box.read(`${box.state}/log`), "whole\nha\none\ntwo\n")
    }).pipe(Effect.provide(box.layer()))
  })

  it.live("is read whole across the pieces, whatever character or line end they cut", () => {
    const box = Sandbox.make()
    const written = Array.from({ length: 90_000 }, (_, index) => `€${index}`)
    const path = box.write("lines", `\ufeff${written.join("\r\n")}`)
    return Effect.gen(function* () {
      assert.deepStrictEqual(yield* Stream.runCollect(lines(path, statSync(path).size)), written)
    }).pipe(Effect.provide(box.layer()))
  })
})

describe("`receipts`", () => {
  it("prints a file that is larger than its heap", () => {
    const box = Sandbox.make()
    const path = box.write(`${box.state}/receipts.jsonl`, receipt().repeat(300_000))
    appendFileSync(path, receipt("bbbb"))
    const env = Sandbox.heapOf(48)
    assert.lengthOf(JSON.parse(box.cli(["receipts", "--json", "--session", "b"], { env }).stdout), 1)
    assert.lengthOf(box.cli(["receipts"], { env }).stdout.trimEnd().split("\n"), 300_002)
  })

  it.each([0, 1, 3000])("prints %i of them as one JSON array", (count) => {
    const box = Sandbox.make()
    box.write(`${box.state}/receipts.jsonl`, receipt().repeat(count))
    const expected = Array.from({ length: count }, () => JSON.parse(receipt()))
    assert.strictEqual(box.cli(["receipts", "--json"]).stdout, `${JSON.stringify(expected, null, 2)}\n`)
  })
})
