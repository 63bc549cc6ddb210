/** When Claude Code exits, it ends every process below it, also a git that is comparing a snapshot just then. */
import { existsSync } from "node:fs"
import { assert, it } from "@effect/vitest"
import { Effect } from "effect"
import * as Sandbox from "../support/Sandbox.ts"
import { call, engine, everything, observe, settle, sh, undo } from "./Scene.ts"

const WORK = `
  echo one > a.ts; echo two > b.ts; git add .; git commit -qm Base; echo edited >> a.ts
  git branch old $(git commit-tree -m Old -p HEAD HEAD^{tree})`

/** Runs a call, after which git is killed whenever it is given this subcommand, until the snapshot is closed. */
const afterKill = (subcommand: string, command: string, check) => {
  const box = Sandbox.make()
  sh(box, WORK)
  box.write(
    `${box.home}/bin/git`,
    `#!/bin/sh
    case " $* " in *" ${subcommand} "*) if [ -e ~/exiting ]; then touch ~/killed; kill $$; fi;; esac
    exec '${sh(box, "command -v git").trim()}' "$@"`,
    0o755,
  )
  box.env.PATH = `${box.home}/bin:${box.env.PATH}`
  return Effect.gen(function* () {
    const before = everything(box)
    yield* observe({ _tag: "Prompted", text: "Tidy up" })
    yield* settle
    yield* call(box, command, () => box.write(`${box.home}/exiting`, ""))
    yield* observe({ _tag: "Ended", reason: "other" })
    assert.isTrue(existsSync(`${box.home}/killed`))
    sh(box, "rm ~/exiting")
    yield* check(box, before)
  }).pipe(Effect.provide(engine(box)))
}

for (const [subcommand, command] of [
  ["status", "git branch -D old"],
  ["for-each-ref", "git branch -D old"],
  ["diff-tree", "git reset -q --hard HEAD~1"],
  ["checkout-index", "git reset -q --hard HEAD~1"],
])
  it.live(`undoes ${command} though git ${subcommand} was killed after it`, () =>
    afterKill(subcommand, command, function* (box, before) {
      yield* undo()
      assert.deepStrictEqual(everything(box), before)
    }),
  )

it.live("does not take a new commit for a loss because git merge-base was killed", () =>
  afterKill("merge-base", "git commit -qam More", function* () {
    assert.isUndefined(yield* undo())
  }),
)
