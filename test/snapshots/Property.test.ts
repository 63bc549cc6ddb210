/** Random edits, losses, undos, and kills during a save or an undo, on real repositories. */
import { assert, it } from "@effect/vitest"
import { Deferred, Effect, Layer } from "effect"
import * as Gate from "../../src/programs/gate/Gate.ts"
import * as Saving from "../../src/programs/snapshots/Saving.ts"
import * as Undo from "../../src/programs/snapshots/Undo.ts"
import { ExactFiles } from "../../src/services/ExactFiles.ts"
import * as NodeExactFiles from "../../src/services/node/ExactFiles.ts"
import * as Sandbox from "../support/Sandbox.ts"
import * as Seeded from "../support/Seeded.ts"
import { call, engine, everything, services, settle, sh, tree, undo } from "./Scene.ts"

const FILES = ["a.txt", "b.txt", "src/c.ts", "src/deep/d.ts", "data/app.db", ".env"]

/** Runs work until its nth file operation, which never returns. As after a kill, no finalizer runs. */
const killed = Effect.fnUntraced(function* (box, operations: number, work) {
  const dead = yield* Deferred.make()
  let left = operations
  const dying = Effect.map(ExactFiles, (live) =>
    Object.fromEntries(
      Object.entries(live).map(([name, operation]) => [
        name,
        (...args) =>
          Effect.suspend(() =>
            left-- > 0 ? operation(...args) : Effect.andThen(Deferred.succeed(dead, undefined), Effect.never),
          ),
      ]),
    ),
  )
  const disk = Layer.provide(Layer.effect(ExactFiles, dying), NodeExactFiles.layer)
  yield* work.pipe(
    Effect.provide(Layer.fresh(services(box, disk))),
    Effect.andThen(Deferred.succeed(dead, undefined)),
    Effect.forkDetach,
  )
  yield* Deferred.await(dead)
})

it.live.each([1, 2, 3, 4, 5, 6])(
  "nothing that was saved is lost, and a save changes no repository (seed %i)",
  (seed) => {
    const box = Sandbox.make()
    const { below, pick } = Seeded.seeded(seed)
    const edit = (file = pick(FILES)) => `mkdir -p "$(dirname ${file})"; echo ${below(1e9)} >> ${file}`
    const edits = () =>
      pick([
        edit(),
        `${edit("b.txt")}; git add b.txt; ${edit("b.txt")}`,
        `${edit()}; git add -A; git commit -q --allow-empty -m ${below(1e9)}`,
        `${edit("a.txt")}; chmod ${pick([600, 644, 755])} a.txt; git add a.txt`,
        `${edit("a.txt")}; git add a.txt; git stash -q`,
        `git branch -f side $(git commit-tree -p HEAD -m ${below(1e9)} HEAD^{tree})`,
      ])
    const loss = () =>
      pick([
        `rm -f ${pick(FILES)} ${pick(FILES)}`,
        `rm -rf ${pick(["src", "data", "src/deep"])}`,
        `echo gone > ${pick(["a.txt", ".env"])}`,
        "git reset -q --hard",
        "git reset -q --hard HEAD~1",
        "git clean -qfdx -e .gitignore",
        "git checkout -q -- .",
        "git stash clear",
        "git branch -qD side",
      ])
    const collect = "git reflog expire --expire-unreachable=now HEAD feat/x; git gc -q --prune=now"
    sh(box, `printf '.env\\ndata/\\n' > .gitignore; ${FILES.map(edit).join(";")}; git add -A; git commit -qm Base`)

    const round = Effect.gen(function* () {
      sh(
        box,
        [
          edits(),
          edits(),
          "git branch side 2>/dev/null",
          `${edit("src/c.ts")}; git add src; git commit -qm Step src`,
          edits(),
        ].join("\n"),
      )
      const command = loss()
      const [before, repository] = [everything(box), tree(`${box.project}/.git`, [])]
      const { exposure } = yield* Gate.judge({
        tool: "Bash",
        input: { command },
        cwd: box.project,
        project: box.project,
      })
      yield* killed(box, below(30), Saving.beforeCall(box.project, exposure))
      yield* killed(box, below(30), Saving.checkpoint({ folder: box.project, isWorkingCopy: true }))
      yield* Saving.beforeCall(box.project, exposure)
      yield* settle
      assert.deepStrictEqual([everything(box), tree(`${box.project}/.git`, [])], [before, repository], command)

      const known = (yield* Undo.list).length
      yield* call(box, command)
      const [newest, ...older] = yield* Undo.list
      const id = newest?.id
      if (older.length < known || id === undefined) return assert.deepStrictEqual(everything(box), before, command)
      if (below(2) === 0) sh(box, collect)
      const after = everything(box)

      yield* killed(box, below(45), undo({ id }))
      for (const [path, state] of Object.entries(tree(box.project)))
        if (!path.endsWith(".watchdeck-undo.tmp") && !state.endsWith("folder"))
          assert.include([before.files[path], after.files[path]], state, `${command}: ${path}`)
      const { failures } = yield* undo({ id })
      assert.deepStrictEqual([failures, everything(box)], [[], before], command)
    })
    return Effect.provide(Effect.replicateEffect(round, 6), engine(box))
  },
)
