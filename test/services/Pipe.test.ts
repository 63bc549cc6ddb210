import { spawn } from "node:child_process"
import { once } from "node:events"
import { readdirSync } from "node:fs"
import { createInterface } from "node:readline"
import { text } from "node:stream/consumers"
import { setTimeout as sleep } from "node:timers/promises"
import { assert, it, onTestFinished } from "vitest"
import { samples } from "../fixtures/corpus/tokens.mjs"
import * as Sandbox from "../support/Sandbox.ts"

const line = (method: string, params: unknown, id?: number) =>
  `${JSON.stringify({ _tag: "Request", id, method, params })}\n`

/** The bundled engine, with this test as its bridge. `preload` runs in its process first. */
function start(preload = "", variables = {}) {
  const box = Sandbox.make()
  const argv = ["--require", box.write("preload.cjs", preload), Sandbox.CLI, "engine"]
  const child = spawn(process.execPath, argv, { env: { ...box.env, ...variables } })
  const [ended, errors] = [once(child, "exit"), text(child.stderr)]
  onTestFinished(() => void child.kill("SIGKILL"))
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  const reply = async () => {
    for (;;) {
      const message = JSON.parse((await lines.next()).value)
      if (message._tag === "Reply") return message.result
    }
  }
  const session = { id: "one", cwd: box.project, project: box.project, transcript: "", isIdle: true, isAttended: false }
  const greet = () => {
    child.stdin.write(line("introduce", { variables: {}, session }) + line("ping", null, 1))
    return reply()
  }
  return { box, child, ended, errors, reply, greet }
}

it.each([
  ["blocks", ""],
  ["does not block", "process.stdin"],
])("reads a message that is cut inside a character, from an input that %s", async (_, preload) => {
  const { child, ended, reply, greet } = start(preload)
  await greet()
  const { token } = samples(1).find(({ kind }) => kind === "github-classic")
  const words = "Grüße 🙂 ".repeat(20_000)
  const bytes = Buffer.from(line("mask", words + token, 2))
  const cut = bytes.indexOf("🙂") + 2
  child.stdin.write(bytes.subarray(0, cut))
  await sleep(50)
  child.stdin.write(bytes.subarray(cut))
  assert.isTrue((await reply()).startsWith(`${words}[github-token removed`))
  child.stdin.end()
  assert.deepStrictEqual(await ended, [0, null])
})

it.each(["SIGTERM", "SIGHUP"] as const)("ends on %s while its input is open, and saves its code", async (signal) => {
  const { box, child, ended, errors, greet } = start()
  await greet()
  child.kill(signal)
  assert.deepStrictEqual([await ended, await errors], [[null, "SIGTERM"], ""])
  assert.isTrue(readdirSync(`${box.state}/cache`).some((name) => name.startsWith("engine-main-")))
})

it("starts without Node's streams, which Node would compile anew under the engine's options", async () => {
  const preload = 'process.on("exit", () => require("fs").writeSync(2, process.moduleLoadList.join()))'
  const { child, errors, greet } = start(preload)
  await greet()
  child.stdin.end()
  const loaded = (await errors).split(",")
  assert.include(loaded, "NativeModule fs")
  assert.notInclude(loaded, "NativeModule stream")
})

it("leaves a thread for files where the user has limited Node to one", async () => {
  const preload = 'process.on("SIGUSR2", () => require("fs").stat(".", () => process.exit()))'
  const { child, ended, greet } = start(preload, { UV_THREADPOOL_SIZE: "1" })
  await greet()
  child.kill("SIGUSR2")
  assert.deepStrictEqual(await ended, [null, "SIGTERM"])
})

it("ends on a crash while its input is open, and prints the error first", async () => {
  const { child, ended, errors, greet } = start('process.on("SIGUSR2", () => { throw new RangeError("too far") })')
  await greet()
  child.kill("SIGUSR2")
  await ended
  assert.match(await errors, /^RangeError: too far\n/)
})

it("ends on a defect while its input is open, and points to the log", async () => {
  const { box, child, ended, errors } = start()
  child.stdin.write(line("introduce", "nonsense"))
  await ended
  assert.include(await errors, "Error: `watchdeck doctor` shows the cause")
  assert.include(box.cli(["doctor"]).stdout.replaceAll(/\s+/g, " "), "its introduction in an unknown shape")
})
