/** Each kind of loss is undone byte for byte, in real repositories, with the engine's checkpoints. */
import { existsSync, readdirSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs"
import { assert, describe, it } from "@effect/vitest"
import { Effect, Layer } from "effect"
import * as Edits from "../../src/programs/sessions/Edits.ts"
import * as Retention from "../../src/programs/snapshots/Retention.ts"
import * as Store from "../../src/programs/snapshots/Store.ts"
import * as Undo from "../../src/programs/snapshots/Undo.ts"
import * as Sandbox from "../support/Sandbox.ts"
import { call, engine, everything, observe, settle, sh, tree, undo } from "./Scene.ts"

const WORK = `
  printf '.env\\ndata/\\nnode_modules/\\nlogs/\\n' > .gitignore
  mkdir -p src data logs node_modules/pkg empty docs
  echo one > src/a.ts; echo two > src/b.ts; echo clean > src/clean.ts; echo 'KEY=' > .env.example
  printf '#!/bin/sh\\n' > run.sh; chmod 755 run.sh
  git add . && git commit -qm Base
  echo staged >> src/a.ts; git add src/a.ts; echo edited >> src/a.ts; echo edited >> src/b.ts
  echo notes > notes.txt; chmod 640 notes.txt; echo KEY=value > .env; chmod 600 .env
  head -c 70000 /dev/urandom > data/app.db; echo log > logs/today; echo generated-output > node_modules/pkg/index.js
  ln -s ../notes.txt docs/link; ln -s nowhere docs/broken
  echo a > $'docs/line\\nbreak'; echo b > 'docs/-r f'; echo c > docs/größe; echo d > $'docs/latin\\xe9'; echo e > 'docs/"\\\\*'`

const scene = (name, body, prepare = "") =>
  it.live(name, () => {
    const box = Sandbox.make()
    sh(box, `set -e\n${WORK}\n${prepare}`)
    return Effect.gen(function* () {
      yield* observe({ _tag: "Prompted", text: "Tidy up" })
      yield* settle
      yield* body(box)
    }).pipe(Effect.provide(engine(box)))
  })

const script = (text: string) => `cat > ~/tool <<'END'\n#!/bin/bash\n${text}\nEND\nchmod +x ~/tool`
/** The gate cannot read a program that is found only as it runs. */
const TOOL = "$(echo ~ | cat)/tool"
const stored = (box, text: string) => sh(box, `grep -rlF -- '${text}' '${box.state}' || true`)

describe("an undo puts back", () => {
  const losses = [
    ["rm notes.txt"],
    ["rm src/clean.ts run.sh"],
    ["rm -rf docs data logs empty"],
    ["rm docs/*"],
    ["cp .env.example .env"],
    ["echo new > notes.txt"],
    ["echo new > docs/link"],
    ["sed -i s/e/E/ src/*.ts"],
    ["sort -r -o src/a.ts src/a.ts"],
    ["mv src/b.ts src/a.ts"],
    ["git checkout -- ."],
    ["git checkout HEAD -- src"],
    ["git restore --staged --worktree src"],
    ["git rm -qf src/b.ts src/clean.ts"],
    ["git reset -q --hard && git clean -qfd"],
    ["git clean -qfdx -e node_modules"],
    ["git add -A && git reset -q --hard"],
    ["git reset -q --hard HEAD~1 && git reflog expire --expire=now --all && git gc -q --prune=now"],
    ["git reset -q --hard HEAD~1", "git rm -q README.md; git commit -qm Remove README.md"],
    ["git branch -D old && git gc -q --prune=now", "git branch old $(git commit-tree -m Old -p HEAD HEAD^{tree})"],
    ["git stash clear && git gc -q --prune=now", "git stash -q -- src/b.ts; git stash -q"],
    ["rm -rf .git"],
    [
      TOOL,
      script(
        "rm -r .env notes.txt data/app.db src/clean.ts docs/l*; echo > src/b.ts; echo > README.md; echo > logs/today",
      ),
    ],
    [TOOL, script("git reset -q --hard HEAD~1")],
  ]
  for (const [command, prepare] of losses)
    scene(
      `what ${command === TOOL ? prepare.split("\n")[2] : command} lost`,
      function* (box) {
        const before = everything(box)
        yield* call(box, command)
        const { failures, plan } = yield* undo()
        assert.deepStrictEqual([failures, plan.skipped], [[], []])
        assert.deepStrictEqual(everything(box), before)
        sh(box, "git fsck --no-dangling")
      },
      prepare,
    )

  scene("the input that a program replaced, and leaves its output", function* (box) {
    const before = tree(box.project)
    yield* call(box, "gzip notes.txt")
    yield* undo()
    const { "/notes.txt.gz": output, ...rest } = tree(box.project)
    assert.deepStrictEqual([rest, typeof output], [before, "string"])
  })

  scene("a whole project, apart from its build output", function* (box) {
    const before = tree(box.project, ["node_modules"])
    yield* call(box, `cd ~ && rm -rf '${box.project}'`)
    yield* undo()
    assert.deepStrictEqual(tree(box.project, []), before)
    assert.strictEqual(stored(box, "generated-output"), "")
  })

  scene(
    "files outside any repository",
    function* (box) {
      const before = tree(`${box.home}/papers`)
      yield* call(box, "rm -r ~/papers")
      yield* undo()
      assert.deepStrictEqual(tree(`${box.home}/papers`), before)
    },
    "mkdir -p ~/papers/dist && echo draft > ~/papers/dist/draft && chmod 750 ~/papers",
  )

  scene("a turn, call by call or at once, and can itself be undone", function* (box) {
    const states = [everything(box)]
    for (const command of ["echo 1 > notes.txt", "rm -r docs", "git reset -q --hard HEAD~1"]) {
      yield* call(box, command)
      states.push(everything(box))
    }
    yield* observe({ _tag: "TurnEnded", outcome: "answered" })
    yield* settle
    const all = yield* Undo.list
    assert.deepStrictEqual(
      all.map(({ kind }) => kind),
      ["shell", "shell", "shell", "turn"],
    )
    const { snapshot } = yield* undo({ id: all[3].id })
    const { "/docs": _, ...whole } = states[0].files
    assert.deepInclude(
      everything(box).files,
      Object.fromEntries(Object.entries(whole).filter(([path]) => path !== "/empty")),
    )
    assert.strictEqual(everything(box).git, states[0].git)
    yield* undo({ id: snapshot })
    assert.strictEqual(everything(box).git, states[3].git)
    for (const [index, { id }] of all.slice(0, 3).entries()) {
      yield* undo({ id })
      assert.deepStrictEqual(everything(box), states[2 - index])
    }
  })
})

describe("an undo leaves alone", () => {
  scene("a file that has changed since, unless it is named", function* (box) {
    yield* call(box, "rm notes.txt; echo > .env")
    box.write(".env", "LATER=1\n")
    box.write("src/b.ts", "later\n")
    assert.deepStrictEqual((yield* undo()).plan.skipped, [{ what: `${box.project}/.env`, reason: "changed" }])
    assert.deepStrictEqual(["notes.txt", ".env", "src/b.ts"].map(box.read), ["notes\n", "LATER=1\n", "later\n"])
    const { snapshot } = yield* undo({ paths: [`${box.project}/.env`] })
    assert.strictEqual(box.read(".env"), "KEY=value\n")
    yield* undo({ id: snapshot })
    assert.strictEqual(box.read(".env"), "LATER=1\n")
  })

  scene("a branch that has a newer commit, and gives the lost commit back to the repository", function* (box) {
    const lost = box.git("rev-parse", "HEAD")
    yield* call(box, "git reset -q --hard HEAD~1 && git reflog expire --expire=now --all && git gc -q --prune=now")
    box.git("commit", "--allow-empty", "-m", "Later")
    const { plan } = yield* undo()
    assert.deepInclude(plan.skipped, { what: "refs/heads/feat/x", reason: "changed", commit: lost })
    assert.strictEqual(box.git("log", "-1", "--format=%s"), "Later")
    assert.strictEqual(box.git("log", "-1", "--format=%s", lost), "Base")
  })

  scene(
    "what another session edited while a script ran",
    function* (box) {
      const peer = Effect.provide(
        Edits.record([`${box.project}/src/b.ts`], Date.now() + 1000),
        Layer.fresh(engine(box, "two")),
      )
      box.write(`${box.state}/beacons/two.json`, "{}")
      yield* peer
      yield* call(box, TOOL, () => box.write("src/b.ts", "theirs\n"))
      yield* undo()
      assert.deepStrictEqual(["notes.txt", "src/b.ts"].map(box.read), ["notes\n", "theirs\n"])
    },
    script("rm notes.txt"),
  )

  scene(
    "what the user edited between the checkpoint and a script",
    function* (box) {
      box.write("src/b.ts", "mine\n")
      yield* Effect.sleep(50)
      yield* call(box, TOOL)
      yield* undo()
      assert.deepStrictEqual(["notes.txt", "src/b.ts"].map(box.read), ["notes\n", "mine\n"])
    },
    script("rm notes.txt"),
  )

  scene("a folder that a link has replaced", function* (box) {
    yield* call(box, "rm data/app.db")
    sh(box, "rmdir data; mkdir ~/other; ln -s ~/other data")
    assert.strictEqual((yield* undo()).plan.skipped[0].reason, "blocked")
    assert.isEmpty(readdirSync(`${box.home}/other`))
  })

  scene(
    "calls that lose nothing",
    function* (box) {
      for (const command of [
        "git add -A",
        "git commit -qm More",
        "git checkout -qb other",
        "echo new > new.txt",
        TOOL,
        "git checkout -q main",
      ])
        yield* call(box, command)
      assert.deepStrictEqual(
        (yield* Undo.list).filter(({ kind }) => kind !== "turn").map(({ reason }) => reason),
        [],
      )
    },
    script("echo generated-output > node_modules/out; git commit -q --allow-empty -m Empty"),
  )
})

describe("the store", () => {
  scene("holds equal content once, privately, and no build output", function* (box) {
    sh(box, "cp data/app.db data/copy.db")
    yield* call(box, "rm -r data node_modules")
    const objects = `${box.state}/snapshots/objects`
    assert.lengthOf(
      readdirSync(objects).filter((name) => statSync(`${objects}/${name}`).size === 70000),
      1,
    )
    assert.strictEqual(sh(box, `find '${box.state}/snapshots' '${objects}' -maxdepth 1 -perm /077`), "")
    assert.strictEqual(stored(box, "generated-output"), "")
  })

  const configured = (settings: object) =>
    `mkdir -p ~/.config/watchdeck; echo '${JSON.stringify(settings)}' > ~/.config/watchdeck/config.json`

  scene(
    "gets nothing that undoExclude names",
    function* (box) {
      assert.include(yield* call(box, "rm -r .env logs notes.txt src/clean.ts ~/key.pem"), {
        _tag: "Saved",
        excludes: true,
      })
      yield* undo()
      assert.deepStrictEqual(
        ["KEY=value", "private"].map((text) => stored(box, text)),
        ["", ""],
      )
      assert.deepStrictEqual(
        ["notes.txt", "logs/today", "src/clean.ts"].map((path) => existsSync(`${box.project}/${path}`)),
        [true, false, false],
      )
    },
    `echo private > ~/key.pem; ${configured({ undoExclude: [".env", "logs/**", "*.pem", "src/clean.*"] })}`,
  )

  scene(
    "gets nothing when undo is off",
    function* (box) {
      yield* call(box, "rm notes.txt")
      assert.isFalse(existsSync(`${box.state}/snapshots`))
    },
    configured({ undo: false }),
  )

  scene("takes what fits of a stake that is too large", function* (box) {
    truncateSync(box.write("data/huge", ""), 3 * 1024 ** 3)
    assert.strictEqual((yield* call(box, "rm -r data"))._tag, "TooLarge")
    assert.deepStrictEqual((yield* undo()).plan.skipped, [{ what: `${box.project}/data/huge`, reason: "no-copy" }])
    assert.strictEqual(statSync(`${box.project}/data/app.db`).size, 70000)
  })

  scene("reports that saving failed", function* (box) {
    sh(box, `rm -r '${box.state}/snapshots'; touch '${box.state}/snapshots'`)
    assert.match((yield* call(box, "rm notes.txt")).cause, /snapshots: is not a folder/)
  })

  scene(
    "drops the oldest snapshots past its size, and any past its age",
    function* (box) {
      for (const name of ["a", "b", "c"]) {
        sh(box, `head -c 400000 /dev/urandom > ~/${name}`)
        yield* call(box, `rm ~/${name}`)
      }
      assert.deepStrictEqual(
        (yield* Undo.list).filter(({ kind }) => kind === "shell").map(({ reason }) => reason),
        ["rm ~/c", "rm ~/b"],
      )
      assert.isBelow(Number.parseInt(sh(box, `du -sbL '${box.state}/snapshots/objects'`)), 1024 * 1024)
      const [newest] = yield* Undo.list
      yield* Store.write({ ...newest, at: newest.at - 8 * 86_400_000 }, yield* Store.content(newest.id))
      utimesSync(`${box.state}/${Store.PRUNED}`, 0, 0)
      assert.notInclude(
        (yield* Undo.list).map(({ id }) => id),
        newest.id,
      )
    },
    configured({ undoMegabytes: 1 }),
  )

  scene("forgets a path, or a snapshot, for good", function* (box) {
    box.write("twin.txt", "notes\n")
    for (const command of ["rm twin.txt", "rm .env logs/today", "rm notes.txt data/app.db"]) yield* call(box, command)
    yield* Retention.forgetPaths(yield* Store.list, [`${box.project}/.env`])
    assert.strictEqual(stored(box, "KEY=value"), "")
    const [last, second, first] = yield* Undo.list
    yield* Retention.forget([last])
    assert.strictEqual(sh(box, `find '${box.state}' -size 70000c`), "")
    for (const { id } of [second, first]) yield* undo({ id })
    assert.deepStrictEqual(["logs/today", "twin.txt"].map(box.read), ["log\n", "notes\n"])
  })

  scene("does not put a damaged copy in a file's place", function* (box) {
    yield* call(box, "echo new > notes.txt")
    writeFileSync(
      stored(box, "notes")
        .split("\n")
        .find((path) => path.includes("/objects/")),
      "rot",
    )
    assert.match((yield* undo()).failures[0], /notes.txt: has a damaged copy/)
    assert.strictEqual(box.read("notes.txt"), "new\n")
  })
})
