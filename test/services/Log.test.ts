import { readdirSync, statSync } from "node:fs"
import { createRequire } from "node:module"
import { assert, it, onTestFinished, vi } from "vitest"
import * as LogEntry from "../../src/domain/base/LogEntry.ts"
import { samples } from "../fixtures/corpus/tokens.mjs"
import * as Sandbox from "../support/Sandbox.ts"

const { write } = createRequire(import.meta.url)(`${Sandbox.ROOT}/plugin/dist/log.cjs`)
const MINUTE = 60_000

function setUp() {
  const box = Sandbox.make()
  vi.stubEnv("HOME", box.home)
  vi.stubEnv("XDG_STATE_HOME", undefined)
  onTestFinished(() => void vi.unstubAllEnvs())
  const now = Date.now()
  return {
    ...box,
    log: (message: string, { level = "Warn", minutesAgo = 0 } = {}) =>
      write({ time: new Date(now - minutesAgo * MINUTE).toISOString(), level, process: "engine", pid: 1, message }),
    messages: (file = LogEntry.FILE) => LogEntry.parse(box.read(`${box.state}/${file}`)).map(({ message }) => message),
  }
}

it("keeps two files of a bounded size, with the newest entries, for the owner alone", () => {
  const { log, messages, state } = setUp()
  for (let count = 1; count <= 800; count++) log(`Failure ${count}: ${"no room ".repeat(500)}`)
  assert.sameMembers(readdirSync(state), [LogEntry.FILE, LogEntry.OLDER_FILE])
  for (const file of readdirSync(state)) {
    const { size, mode } = statSync(`${state}/${file}`)
    assert.isBelow(size, LogEntry.MAX_BYTES + 2000)
    assert.strictEqual(mode & 0o077, 0)
  }
  const kept = [...messages(LogEntry.OLDER_FILE), ...messages()].map((text) => Number(/\d+/.exec(text)[0]))
  assert.isBelow(kept.length, 800)
  assert.deepStrictEqual(
    kept,
    kept.map((_, index) => 801 - kept.length + index),
  )
})

it("masks a token, also where the message is cut in the middle of it", () => {
  const { log, messages } = setUp()
  const { token } = samples(1).find(({ kind }) => kind === "github-classic")
  log(`The push with ${token} failed.\n\u001b[31mTry again.`)
  log(`${"x".repeat(975)} ${token}`)
  assert.match(messages()[0], /^The push with \[github-token removed.*Try again\.$/)
  for (const message of messages()) assert.notInclude(message, token.slice(0, 12))
  assert.notInclude(messages()[0], "\u001b")
})

it("writes a failure that repeats once in ten minutes", () => {
  const { log, messages } = setUp()
  for (const minutesAgo of [12, 11, 3, 1, 0]) log("The disk is full.", { minutesAgo })
  assert.lengthOf(messages(), 2)
})

it("has the doctor show the last five problems of the past day", () => {
  const { log, cli } = setUp()
  const shown = () => cli(["doctor"]).stdout.match(/Trouble-\w+/g) ?? []
  log("Trouble-old", { minutesAgo: 25 * 60 })
  log("Trouble-ordinary", { level: "Info" })
  assert.isEmpty(shown())
  for (const count of [1, 2, 3, 4, 5, 6]) log(`Trouble-${count}`)
  assert.deepStrictEqual(shown(), ["Trouble-2", "Trouble-3", "Trouble-4", "Trouble-5", "Trouble-6"])
})
