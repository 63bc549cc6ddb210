import { assert, it } from "@effect/vitest"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Framing from "../../src/domain/machines/Framing.ts"
import * as Machine from "../../src/domain/machines/Machine.ts"
import * as Mirror from "../../src/domain/machines/Mirror.ts"
import * as Pacing from "../../src/domain/machines/Pacing.ts"
import * as Problem from "../../src/domain/machines/Problem.ts"
import * as Remote from "../../src/domain/machines/Remote.ts"
import { request, row } from "../deck/Scene.ts"

const DEV = { name: "dev", destination: "me@box", autoApprove: false }

it.prop(
  "finds a message behind any noise, wherever the chunks end",
  { noise: Schema.String, text: Schema.String, size: Schema.Int.check(Schema.isBetween({ minimum: 1, maximum: 30 })) },
  ({ noise, text, size }) => {
    const whole = noise + Framing.encode({ text }) + noise
    let [unfinished, texts] = [Framing.START, []]
    for (let at = 0; at < whole.length; at += size) {
      const fed = Framing.feed(unfinished, whole.slice(at, at + size))
      ;[unfinished, texts] = [fed.unfinished, [...texts, ...fed.texts]]
    }
    assert.deepStrictEqual(texts, [JSON.stringify({ text })])
  },
)

it("keeps nothing of a long line of noise, and refuses a long message before it ends", () => {
  const long = "x".repeat(Framing.MAX_LENGTH)
  assert.deepStrictEqual(Framing.feed(Framing.START, long + long), {
    texts: [],
    unfinished: undefined,
    isTooLong: false,
  })
  assert.isTrue(Framing.feed("@watchdeck {", long).isTooLong)
})

it("sends large lists in messages that a client accepts, without the inputs that do not fit", () => {
  const command = "x".repeat(1_000_000)
  const rows = Array.from({ length: 2005 }, (_, n) =>
    row(`s${n}`, { pending: n < 20 ? [request(`s${n}`, command)] : [] }),
  )
  const [, messages] = Mirror.changes(Mirror.NOTHING_SENT, { rows, skipped: 0 })
  assert.isBelow(Math.max(...messages.map((message) => Framing.encode(message).length)), Framing.MAX_LENGTH)
  const list = Mirror.list(
    messages.reduce((mirror, next) => Result.getOrThrow(Mirror.apply(mirror, next)), Mirror.EMPTY),
  )
  assert.deepStrictEqual([list.rows.length, list.skipped], [2000, 5])
  assert.deepStrictEqual([list.rows[0].pending[0].fidelity, list.rows[19].pending[0].fidelity], ["exact", "omitted"])
})

it.each([
  ["dev", "-oProxyCommand=x"],
  ["dev", "me@-x"],
  ["dev", "box; ls"],
  ["dev", "$(id)"],
  ["dev", ""],
  ["a@b", "box"],
  ["a:b", "box"],
  ["-a", "box"],
  ["__proto__", "box"],
  ["", "box"],
])("refuses the machine %j at %j", (name, destination) =>
  assert.isTrue(Result.isFailure(Machine.validate({ ...DEV, name, destination }))),
)

it.each(["box", "me@box.example", "ssh://me@box:2222", "fe80::1%eth0", "ssh://[::1]:22"])("accepts %s", (destination) =>
  assert.isTrue(Result.isSuccess(Machine.validate({ ...DEV, destination }))),
)

it.each([
  [255, "ssh: Could not resolve hostname box: Name or service not known", "could not resolve"],
  [255, "ssh: connect to host box port 22: Connection timed out", "timed out"],
  [255, "ssh: connect to host box port 22: No route to host", "no route"],
  [255, "kex_exchange_identification: \x1b[2Jread: reset", "ssh failed: kex_exchange_identification: read: reset"],
  [2, 'watchdeck: Unknown subcommand "serve" for "watchdeck"', "too old"],
  [127, "/usr/bin/env: ‘node’: No such file or directory", "finds no node"],
  [1, "watchdeck: there is no node on the PATH. Install", "finds no node"],
  [1, ".bashrc: Permission denied (x)\nwatchdeck cannot run on Node v18", "cannot run on Node v18"],
])("explains exit status %i with %j", (exitCode, stderr, words) =>
  assert.include(Problem.ofExit(DEV, { exitCode, stderr }, false).message, words),
)

it("tries rarely what only a person can mend, and notices a sleep", () => {
  assert.deepStrictEqual([Pacing.backOffMs(0, true, 0), Pacing.backOffMs(5000, true, 1)], [5000, 300_000])
  assert.deepStrictEqual([Pacing.hasSlept(3000, 4000), Pacing.hasSlept(3000, 60_000)], [false, true])
})

it("finds a remote session by id, prefix or name, and by its machine where several fit", () => {
  const view = (machine: string, ...rows) => ({
    ...Remote.connecting(machine),
    list: { rows: rows.map((each) => Remote.row(each, machine, 0)), skipped: 0 },
  })
  const shop = { cwd: "/work/shop" }
  const list = Remote.join(Remote.NO_SESSIONS, [
    view("dev", row("abc1", shop), row("abc1_pid7"), row("old", { ...shop, status: "lost" })),
    view("gpu", row("abd2", shop)),
  ])
  const find = (typed: string, wantsLost = false) =>
    Result.getOrElse(Remote.address(list, typed, wantsLost), ({ isAmbiguous }) => isAmbiguous && "several")
  assert.deepStrictEqual(
    ["abc1", "abc", "ab", "ab@gpu", "shop", "shop@dev", "@dev", "abc1@other"].map((typed) => find(typed)),
    ["abc1@dev", "abc1@dev", "several", "abd2@gpu", "several", "abc1@dev", undefined, undefined],
  )
  assert.strictEqual(find("o", true), "old@dev")
})
