/** `watchdeck undo`. */
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Prompt from "effect/cli/Prompt"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Path from "../domain/base/Path.ts"
import * as Text from "../domain/base/Text.ts"
import * as Snapshot from "../domain/snapshots/Snapshot.ts"
import * as UndoPlan from "../domain/snapshots/UndoPlan.ts"
import * as UndoView from "../domain/snapshots/UndoView.ts"
import * as RealPath from "../programs/base/RealPath.ts"
import * as Retention from "../programs/snapshots/Retention.ts"
import * as Saving from "../programs/snapshots/Saving.ts"
import * as Store from "../programs/snapshots/Store.ts"
import * as TurnSnapshots from "../programs/snapshots/TurnSnapshots.ts"
import * as Undo from "../programs/snapshots/Undo.ts"
import * as UndoNotices from "../programs/snapshots/UndoNotices.ts"
import { Environment } from "../services/Environment.ts"
import * as NodeExactFiles from "../services/node/ExactFiles.ts"
import * as Session from "../services/Session.ts"
import * as Flags from "./Flags.ts"
import * as Output from "./Output.ts"
import * as UndoSession from "./UndoSession.ts"

const operands = Argument.String("snapshot").pipe(
  Argument.withDescription("A snapshot's id or the start of it, then any paths after --"),
  Argument.variadic(),
)

/** effect/cli does not say where `--` stood, so the paths are counted in the arguments themselves. */
const split = Effect.fnUntraced(function* (words: ReadonlyArray<string>) {
  const { cwd } = yield* Environment
  const count = process.argv.includes("--") ? process.argv.length - process.argv.indexOf("--") - 1 : 0
  const [typed, extra] = words.slice(0, words.length - count)
  if (extra !== undefined)
    return yield* Output.usage("Name one snapshot. Paths go after --, as in: watchdeck undo -- notes.txt")
  return {
    summary: typed === undefined ? undefined : yield* Output.orFail(Snapshot.find(yield* Store.list, typed)),
    paths: yield* Effect.forEach(words.slice(words.length - count), (path) => Saving.resolved(Path.resolve(cwd, path))),
  }
})

const list = Command.make(
  "list",
  { json: Flags.json },
  Effect.fnUntraced(function* ({ json }) {
    const all = yield* Undo.list
    yield* json
      ? Output.printJson(all.map(UndoView.json))
      : Output.print(UndoView.list(all, yield* Clock.currentTimeMillis))
  }),
).pipe(
  Command.withDescription("List this working copy's snapshots, newest first"),
  Command.withExamples([{ command: "watchdeck undo list --json" }]),
)

const forget = Command.make(
  "forget",
  { operands, all: Flags.toggle("all", "Every snapshot of this working copy") },
  Effect.fnUntraced(function* ({ operands, all }) {
    const { summary, paths } = yield* split(operands)
    if (all ? summary !== undefined : summary === undefined && paths.length === 0)
      return yield* Output.usage("Say what to forget: one snapshot, --all, or paths after --.")
    if (paths.length > 0) {
      // What was overwritten through a link is saved under the path behind it.
      const behind = yield* Effect.forEach(paths, (path) => RealPath.of(path))
      const changed = yield* Retention.forgetPaths(summary ? [summary] : yield* Store.list, [...paths, ...behind])
      return yield* Output.print(
        `Deleted from ${Text.count(changed, "snapshot")}. To keep a file from being saved again, add it to undoExclude.`,
      )
    }
    const chosen = summary ? [summary] : yield* Undo.list
    yield* Retention.forget(chosen)
    yield* Output.print(`Deleted ${Text.count(chosen.length, "snapshot")}.`)
  }),
).pipe(
  Command.withDescription("Delete saved content for good"),
  Command.withExamples([
    { command: "watchdeck undo forget -- .env", description: "This file, from every snapshot" },
    { command: "watchdeck undo forget --all", description: "Every snapshot of this working copy" },
  ]),
)

/** A classic hook starts this at the start of a turn. */
const checkpoint = Command.make(
  "checkpoint",
  { id: Flag.String("session"), project: Flag.String("project") },
  Effect.fnUntraced(function* ({ id, project }) {
    const { cwd } = yield* Environment
    yield* Effect.provide(
      Effect.flatMap(TurnSnapshots.checkpoint(), (taken) => (taken ? TurnSnapshots.save(taken) : Effect.void)),
      Session.layerOnDisk({ id, cwd, project, transcript: undefined, driver: "classic" }),
    )
  }),
).pipe(Command.unlisted)

const confirm = Effect.gen(function* () {
  if (!process.stdin.isTTY || !process.stdout.isTTY)
    return yield* Output.usage("Nothing was changed. There is no terminal to ask on, so add --yes to put this back.")
  if (!(yield* Effect.orElseSucceed(Prompt.Confirm({ message: "Put this back?" }), () => false)))
    return yield* new Output.Failure({ message: "Nothing was changed." })
})

const session = Flag.String("session").pipe(
  Flag.withDescription("Undo the newest loss of this session, on whichever machine it runs"),
  Flag.optional,
)

const undo = Command.make(
  "undo",
  { operands, session, dryRun: Flags.dryRun, yes: Flags.toggle("yes", "Do not ask"), json: Flags.json },
  Effect.fnUntraced(function* ({ operands, session, dryRun, yes, json }) {
    if (Option.isSome(session))
      return yield* operands.length > 0
        ? Output.usage("--session undoes that session's newest loss, so it takes no snapshot and no paths.")
        : UndoSession.run(session.value, { dryRun, json, confirm: yes ? undefined : confirm })
    const { summary, paths } = yield* split(operands)
    const chosen = yield* summary ? Undo.open(summary) : Undo.newest(yield* Undo.list, paths)
    const names = { cwd: (yield* Environment).cwd, home: (yield* Environment).folders.home }
    if (chosen === undefined)
      return yield* new Output.Failure({
        message: `No snapshot of this working copy holds ${paths.length > 0 ? "a lost version of that path" : "anything that was lost"}.`,
      })
    const unknown = paths.find((named) => !chosen.losses.files.some(({ path }) => Path.isWithin(named, path)))
    if (unknown !== undefined)
      return yield* new Output.Failure({
        message: `Snapshot ${chosen.summary.id} holds no lost version of ${unknown}. Nothing was changed.`,
      })

    const plan = yield* Undo.plan(chosen, paths)
    const report = (text: string, more: object = {}) =>
      json
        ? Output.printJson({ snapshot: UndoView.json(chosen.summary), dryRun, ...UndoView.planJson(plan), ...more })
        : Output.print(text)
    if (!json) yield* Output.print(UndoView.plan(chosen.summary, plan, names, yield* Clock.currentTimeMillis))
    if (UndoPlan.isEmpty(plan))
      return yield* report("There is nothing to put back. `watchdeck undo list` shows the other snapshots.")
    if (dryRun) return yield* report(UndoView.DRY_RUN)
    if (!yes) yield* confirm

    const { snapshot, failures } = yield* Undo.carryOut(chosen, plan)
    yield* UndoNotices.post(
      chosen.summary,
      UndoView.items(plan, names).map(([, what]) => what),
    )
    yield* report(`${failures.length === 0 ? "Done" : "Partly done"}. To reverse this: watchdeck undo ${snapshot}`, {
      reverse: snapshot,
      failures,
    })
    yield* Output.warnAll(failures)
    if (failures.length > 0) return yield* new Output.Failure({ message: "" })
  }),
).pipe(
  Command.withDescription("Put back what a call or a turn removed or overwrote"),
  Command.withExamples([
    { command: "watchdeck undo", description: "The newest shell call that lost something" },
    {
      command: "watchdeck undo 3f9a --yes -- notes.txt",
      description: "One file of a snapshot, even if it has changed since",
    },
  ]),
  Command.withSubcommands([list, forget, checkpoint]),
  Command.provide(NodeExactFiles.layer),
)

export const commands = [undo] as const
