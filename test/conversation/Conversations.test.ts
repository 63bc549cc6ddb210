import { generateKeyPairSync } from "node:crypto"
import { existsSync, rmSync, symlinkSync } from "node:fs"
import { assert, describe, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Line from "../../src/domain/base/Line.ts"
import * as Stored from "../../src/domain/base/Stored.ts"
import * as ShowView from "../../src/domain/conversation/ShowView.ts"
import * as GuardMessages from "../../src/domain/guard/GuardMessages.ts"
import * as Beacon from "../../src/domain/sessions/Beacon.ts"
import * as Exchange from "../../src/domain/sessions/Exchange.ts"
import * as LocalConversations from "../../src/programs/conversation/LocalConversations.ts"
import * as Showing from "../../src/programs/conversation/Showing.ts"
import { Conversations } from "../../src/programs/sessions/Conversations.ts"
import { Files } from "../../src/services/Files.ts"
import * as Sandbox from "../support/Sandbox.ts"
import * as TestLayers from "../support/TestLayers.ts"
import * as Rows from "./Rows.ts"

/** One session, whose transcript lies under another project than its folder's. */
const open = Effect.fnUntraced(function* (box, text: string, changes = {}) {
  box.write(`${box.home}/.claude/projects/elsewhere/one.jsonl`, text)
  const row = {
    ...Beacon.blank(Date.now()),
    ...{ id: "one", driver: "mod", attended: true, pid: null, processStart: null, pidSpace: "", terminal: {} },
    ...{ cwd: box.project, workingCopy: box.project, branch: null, transcript: null, name: null, pending: [] },
    ...changes,
  }
  const sessions = yield* TestLayers.sessions
  yield* sessions.set([row])
  const read = { bytes: 0 }
  const counted = Files.useSync((files) => ({
    ...files,
    readBytes: (path, offset, length) => ((read.bytes += length), files.readBytes(path, offset, length)),
  }))
  const layer = LocalConversations.layer.pipe(
    Layer.provide([sessions.layer, Layer.effect(Files, counted)]),
    Layer.provide(box.layer()),
  )
  return { ...(yield* Effect.provide(Conversations, layer)), row, read }
})

const brief = ({ items }) => items.map((it) => it.text ?? `${it.tool} ${it.summary} ${it.outcome}`)

const allPages = Effect.fnUntraced(function* (conversations) {
  const pages = [(yield* conversations.overview("one")).page]
  while (pages[0].earlier !== null) pages.unshift(yield* conversations.page("one", pages[0].earlier))
  return pages
})

describe("a conversation", () => {
  it.live.each([{}, { status: "lost" }, { driver: "unguarded" }])("shows the live branch, masked (%j)", (changes) =>
    Effect.gen(function* () {
      const [log, token] = [Rows.transcript(), Rows.token()]
      log.prompt(`Use ${token}`)
      const first = log.call("a", "Bash", { command: `cd a\necho ${token}` }, "both")
      log.call("b", "Read", { file_path: "/b" }, "both")
      log.result("b", "No such file", true)
      log.rewindTo(first)
      log.result("a")
      log.call("c", "Bash", { command: "git push" })
      const kept = log.result("c", GuardMessages.denied.de("Nein"), true)
      log.prompt("Taken back")
      log.call("d", "TodoWrite", {})
      log.result("d", "", false, { toolUseResult: { newTodos: [{ content: "Taken back", status: "pending" }] } })
      log.rewindTo(kept)
      log.prompt("[Request interrupted by user]")
      log.prompt("From the deck", { origin: { kind: "plugin" } })
      log.reply("API Error: 529", { isApiErrorMessage: true })
      log.call("e", "Grep", { pattern: "cart" })
      const conversations = yield* open(Sandbox.make(), `${log.text()}{"type":"assis`, changes)
      const { page, todos } = yield* conversations.overview("one")
      assert.notInclude(JSON.stringify(page), token)
      assert.deepEqual(todos, [])
      assert.deepEqual(
        brief(page).map((text) => text.replace(/\[[^R].*\]/, "*")),
        [
          ...["Use *", "Bash cd a ↵ echo * done", "Read /b failed", "Bash git push declined", "Interrupted."],
          ...["From the deck", "API Error: 529", "Grep cart open"],
        ],
      )
    }),
  )

  it.live("is paged back with nothing lost, repeated or garbled, and opening it reads only its end", () =>
    Effect.gen(function* () {
      const [log, expected] = [Rows.transcript(), []]
      for (let turn = 0; turn < 300; turn++) {
        expected.push(`Prompt ${turn}`, `Bash ${turn} failed`, `${turn} ${"😀界é".repeat(500 + turn)}`)
        log.prompt(expected.at(-3))
        log.call(`${turn}`, "Bash", { command: `${turn}` })
        log.result(`${turn}`, "x".repeat(turn % 50 === 0 ? 200_000 : 30_000), true)
        log.reply(expected.at(-1))
      }
      const conversations = yield* open(Sandbox.make(), log.text())
      yield* conversations.overview("one")
      const { bytes } = conversations.read
      assert.isBelow(bytes, 4e6)
      yield* conversations.overview("one")
      assert.strictEqual(conversations.read.bytes, bytes)
      const pages = yield* allPages(conversations)
      assert.isAbove(pages.length, 10)
      assert.deepEqual(pages.flatMap(brief), expected)
    }),
  )

  it.live("survives rows of many megabytes", () =>
    Effect.gen(function* () {
      const log = Rows.transcript()
      log.prompt("First")
      log.prompt("x".repeat(9e6))
      log.call("a", "Read", { file_path: "/a.png" })
      log.result("a", "x".repeat(3e6), false, { toolUseResult: "x".repeat(9e6) })
      log.reply("Last")
      const pages = yield* allPages(yield* open(Sandbox.make(), log.text()))
      assert.deepEqual(pages.flatMap(brief), ["First", "A message is too large to show.", "Read /a.png done", "Last"])
    }),
  )

  it.live("names the cause when a session or a page does not exist", () =>
    Effect.gen(function* () {
      const conversations = yield* open(Sandbox.make(), "")
      assert.deepEqual((yield* conversations.overview("one")).page, { items: [], earlier: null })
      assert.include((yield* Effect.flip(conversations.overview("two"))).message, "two has ended")
      assert.include((yield* Effect.flip(conversations.page("one", "../x"))).message, "no such page")
    }),
  )

  it.live("show has the whole reply from an earlier page and the todos, and prints no control sequence", () =>
    Effect.gen(function* () {
      const [log, reply] = [Rows.transcript(), `\x1b]0;title\x07${"Long. ".repeat(500)}Shall I?`]
      log.prompt("Add a cart")
      log.reply(reply)
      for (let call = 0; call < 250; call++) log.call(`${call}`, "TodoWrite", {})
      log.result("0", "", false, { toolUseResult: { newTodos: [{ content: "Te\x1b[2Jst", status: "in_progress" }] } })
      log.reply("Still working.")
      const { row, ...service } = yield* open(Sandbox.make(), log.text(), { lastReply: Exchange.reply(reply) })
      const shown = yield* Effect.provideService(Showing.gather({ rows: [row] }, row, false), Conversations, service)
      assert.include(ShowView.json(shown), { task: "Add a cart", lastReply: reply })
      const text = ShowView.lines(shown, 0).map(Line.text).join("\n")
      assert.include(text, "[>] Test")
      assert.notMatch(text, /[\x00-\x09\x0b-\x1f]/)
    }),
  )
})

describe("a session's diff", () => {
  const record = (box, ...names: string[]) =>
    box.write(
      `${box.state}/sessions/one/edits.json`,
      Stored.encode({
        editedAt: Object.fromEntries(names.map((name) => [`${box.project}/${name}`, Date.now() + 1e6])),
        allowed: [],
      }),
    )
  const diffOf = Effect.fnUntraced(function* (box, text = "", changes = {}) {
    const diffs = yield* (yield* open(box, text, changes)).diff("one")
    return Object.fromEntries(
      diffs.map(({ path, note, rows }) => [
        path.slice(box.project.length + 1),
        [note, ...rows.map(({ mark, number, text }) => `${number ?? ""}${mark}${text}`)],
      ]),
    )
  })

  it.live("compares with the commit at the session's start, and runs none of the repository's programs", () =>
    Effect.gen(function* () {
      const [box, token] = [Sandbox.make(), Rows.token()]
      const key = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }).toString()
      const lines = "1 2 3 4 5 6 7 8 9".replaceAll(" ", "\n")
      for (const name of ["a*.txt", "gone.txt", "same.txt"])
        box.write(name, name === "a*.txt" ? `${key}${lines}\n` : "x\n")
      box.git("add", ".")
      box.git("commit", "-m", "Before")
      const startedAt = Date.now()
      box.env.GIT_COMMITTER_DATE = `${Math.floor(startedAt / 1000) + 60} +0000`
      box.write("a*.txt", `${key}${lines.replace("9", token)}\n`)
      box.git("commit", "-am", "During")
      rmSync(`${box.project}/gone.txt`)
      box.write("new.txt", "\x1b[2Jnew\r\n")
      box.write("logo.png", new Uint8Array([137, 0, 1]))
      box.write("big.log", "x".repeat(2e6))
      box.write(".env", "NAME=hidden\n")
      symlinkSync(".env", `${box.project}/link`)
      box.write(".gitattributes", "* diff=own filter=own\n")
      for (const name of ["diff.external", "diff.own.textconv", "filter.own.clean", "filter.own.smudge"])
        box.git("config", name, "touch ran")
      record(box, "a*.txt", "gone.txt", "same.txt", "new.txt", "logo.png", "big.log", ".env", "link", "never")
      const { "a*.txt": edited, ...others } = yield* diffOf(box, "", { startedAt })
      assert.deepEqual(edited.slice(0, -1), [null, "·8 unchanged lines", "9 6", "10 7", "11 8", "12-9"])
      assert.match(edited.at(-1), /^12\+\[/)
      assert.deepEqual(others, {
        "gone.txt": ["Removed.", "1-x"],
        "new.txt": ["New.", "1+\\x1b[2Jnew"],
        "logo.png": ["New. A binary file."],
        "big.log": ["New. Larger than 1 MB, so it is not compared."],
        ".env": ["This file holds secrets, so it is not shown."],
        link: ["New. A link or a special file."],
      })
      assert.isFalse(existsSync(`${box.project}/ran`))
    }),
  )

  it.live("works outside git, from the transcript and the snapshots, and is bounded", () =>
    Effect.gen(function* () {
      const [box, log] = [Sandbox.make(), Rows.transcript()]
      rmSync(`${box.project}/.git`, { recursive: true })
      const filePath = box.write("edited.txt", "third\n")
      for (const originalFile of ["first\n", "second\n"])
        log.result("a", "", false, { toolUseResult: { filePath, originalFile, structuredPatch: [] } })
      const before = { _tag: "File", mode: 420, size: 4, stamp: "", changedAt: 0, hash: "ab" }
      const files = [{ path: box.write("shell.txt", "new\n"), before, after: before, cause: "call" }]
      const about = { id: "1", at: 1, session: "one", kind: "shell", reason: "", workingCopy: "", elsewhere: [] }
      box.write(`${box.state}/snapshots/objects/ab`, "old\n")
      box.write(`${box.state}/snapshots/list/1.json`, Stored.encode({ ...about, lost: 1 }))
      box.write(`${box.state}/snapshots/content/1.json`, Stored.encode({ _tag: "Losses", files, repositories: [] }))
      box.write("long.txt", "line\n".repeat(50_000))
      record(box, "shell.txt", "long.txt")
      const { "long.txt": long, ...others } = yield* diffOf(box, log.text())
      assert.deepEqual(others, { "edited.txt": [null, "1-first", "1+third"], "shell.txt": [null, "1-old", "1+new"] })
      assert.match(long[0], /^No earlier version is known.* 48000 more rows not shown\.$/)
      assert.lengthOf(long, 2001)
    }),
  )
})
