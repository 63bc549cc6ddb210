import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Brief from "../domain/handoff/Brief.ts"
import * as Listing from "../domain/handoff/Listing.ts"
import * as Mode from "../domain/handoff/Mode.ts"
import { SessionId } from "../domain/session/Identity.ts"
import * as Stored from "../domain/store/Stored.ts"
import * as Text from "../domain/text/Text.ts"
import * as Detached from "../programs/handoff/Detached.ts"
import * as Gather from "../programs/handoff/Gather.ts"
import * as Modes from "../programs/handoff/Modes.ts"
import * as Overview from "../programs/handoff/Overview.ts"
import * as Shelf from "../programs/handoff/Shelf.ts"
import * as Supervise from "../programs/handoff/Supervise.ts"
import * as Model from "../services/Model.ts"
import * as Foreground from "../services/node/Foreground.ts"
import * as Output from "./Output.ts"

const json = Output.jsonFlag
const id = Argument.String("id").pipe(Argument.withDescription("A brief's id, the start of one, or latest"))
const idOrLatest = id.pipe(Argument.withDefault(Brief.LATEST))

const open = Effect.gen(function* () {
  const shelf = yield* Overview.shelfHere
  const { briefs, unreadable } = yield* Shelf.list(shelf)
  for (const { message } of unreadable) yield* Output.warn(Text.plain(message))
  return { shelf, briefs }
})

const pick = Effect.fnUntraced(function* (typed: string) {
  const { shelf, briefs } = yield* open
  const [brief, ...others] = Listing.matching(briefs, typed)
  if (brief !== undefined && others.length === 0) return { shelf, briefs, brief }
  const found = brief === undefined ? "No brief of this project matches" : `${others.length + 1} briefs match`
  return yield* new Output.Failure({ message: `${found} "${typed}". \`watchdeck handoff list\` shows their ids.` })
})

const list = Command.make(
  "list",
  { json },
  Effect.fnUntraced(function* ({ json }) {
    const { shelf, briefs } = yield* open
    const rows = yield* Overview.rows(shelf, briefs)
    if (json) return yield* Output.printJson(rows)
    yield* Output.print(
      rows.length === 0 ? "This project has no briefs. /handoff in a session writes one." : Listing.table(rows),
    )
  }),
).pipe(
  Command.withDescription("List this project's briefs and snapshots, newest first"),
  Command.withExamples([{ command: "watchdeck handoff list --json" }]),
)

const show = Command.make(
  "show",
  { id: idOrLatest, json },
  Effect.fnUntraced(function* ({ id, json }) {
    const { shelf, briefs, brief } = yield* pick(id)
    if (!json) return yield* Output.print(Text.visible(brief.body))
    const row = (yield* Overview.rows(shelf, briefs)).find((it) => it.id === brief.id)
    yield* Output.printJson({ ...row, text: brief.body })
  }),
).pipe(
  Command.withDescription("Print a brief, by default the latest"),
  Command.withExamples([{ command: "watchdeck handoff show" }]),
)

const discard = Command.make(
  "discard",
  { id: idOrLatest },
  Effect.fnUntraced(function* ({ id }) {
    const { shelf, brief } = yield* pick(id)
    yield* Overview.discard(shelf, brief)
    yield* Output.print(`Deleted ${Text.plain(brief.id)}.`)
  }),
).pipe(
  Command.withDescription("Delete a brief, by default the latest"),
  Command.withExamples([{ command: "watchdeck handoff discard 2026-12-25T09" }]),
)

const restore = Command.make(
  "restore",
  { id: idOrLatest },
  Effect.fnUntraced(function* ({ id }) {
    const { shelf, brief } = yield* pick(id)
    yield* Output.print(`The next session continues from a copy of it, ${yield* Overview.offer(shelf, brief)}.`)
  }),
).pipe(
  Command.withDescription("Give the next session a snapshot, or a brief that is used up or too old"),
  Command.withExamples([{ command: "watchdeck handoff restore 2026-12-25T09" }]),
)

const auto = Command.make(
  "auto",
  { to: Argument.Literals("switch", ["on", "off"]).pipe(Argument.optional), json },
  Effect.fnUntraced(function* ({ to, json }) {
    const project = yield* Overview.projectHere
    const shelf = yield* Shelf.of(project)
    if (Option.isSome(to)) yield* Modes.change(shelf, () => Mode.switchTo(to.value === "on"))
    const status = yield* Overview.auto(shelf)
    if (json) return yield* Output.printJson(status)
    yield* Output.print(
      `Automatic handoff is ${status.isOn ? "on" : "off"} for sessions that start in ${Text.plain(project)}.`,
    )
    if (status.lastFailure !== null)
      yield* Output.print(Text.plain(`Failures in a row: ${status.failures}. The last: ${status.lastFailure.reason}.`))
  }),
).pipe(
  Command.withDescription("Show whether this project hands off by itself, or switch that on or off"),
  Command.withExamples([{ command: "watchdeck handoff auto on" }]),
)

const subject = {
  session: Flag.String("session").pipe(Flag.withSchema(SessionId)),
  project: Flag.String("project"),
  cwd: Flag.String("cwd"),
  transcript: Flag.String("transcript").pipe(Flag.withDefault(undefined)),
  terminal: Flag.String("terminal").pipe(Flag.withDefault(null)),
}

const gather = Command.make("gather", subject, (it) =>
  Effect.flatMap(Gather.gather(it), (material) => Output.print(Stored.encode(material))),
).pipe(Command.unlisted)

const capture = Command.make(
  "capture",
  {
    subject,
    kind: Flag.Literals("kind", Brief.KINDS),
    focus: Flag.String("focus").pipe(Flag.withDefault("")),
    isFactsOnly: Flag.Boolean("facts-only").pipe(Flag.withDefault(false)),
  },
  (order) => Effect.provide(Detached.capture(order), Model.layerClaude),
).pipe(Command.unlisted)

const handoff = Command.make("handoff").pipe(
  Command.withDescription("Manage the briefs that carry work from one session to the next"),
  Command.withExamples([
    { command: "watchdeck handoff list", description: "See this project's briefs" },
    { command: "watchdeck handoff auto on", description: "Hand off by itself when the context is full" },
  ]),
  Command.withSubcommands([list, show, discard, restore, auto, gather, capture]),
)

const run = Command.make(
  "run",
  {
    args: Argument.String("claude args").pipe(
      Argument.withDescription("For Claude Code, after --"),
      Argument.variadic(),
    ),
  },
  ({ args }) =>
    Supervise.run(args).pipe(
      Effect.provide(Layer.merge(Foreground.layer, Model.layerClaude)),
      Effect.mapError(
        ({ message }) => new Output.Failure({ message: `${message}. Make sure that \`claude\` runs in this shell.` }),
      ),
      Effect.flatMap((exitCode) => (exitCode === 0 ? Effect.void : new Output.Failure({ message: "", exitCode }))),
    ),
).pipe(
  Command.withDescription("Start Claude Code with watchdeck for this run only, supervised"),
  Command.withExamples([
    { command: "watchdeck run", description: "Try watchdeck without installing it" },
    { command: "watchdeck run -- --model opus --continue", description: "Pass options to Claude Code" },
  ]),
)

export const commands = [run, handoff] as const
