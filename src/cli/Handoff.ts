import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Brief from "../domain/handoff/Brief.ts"
import * as Listing from "../domain/handoff/Listing.ts"
import * as Mode from "../domain/handoff/Mode.ts"
import * as Path from "../domain/host/Path.ts"
import { SessionId } from "../domain/session/Identity.ts"
import * as Stored from "../domain/store/Stored.ts"
import * as Text from "../domain/text/Text.ts"
import * as Detached from "../programs/handoff/Detached.ts"
import * as Gather from "../programs/handoff/Gather.ts"
import * as Modes from "../programs/handoff/Modes.ts"
import * as Overview from "../programs/handoff/Overview.ts"
import * as Shelf from "../programs/handoff/Shelf.ts"
import { Environment } from "../services/Environment.ts"
import * as Model from "../services/Model.ts"
import { json } from "./Flags.ts"
import * as Output from "./Output.ts"

const id = Argument.String("id").pipe(Argument.withDescription("A brief's id, the start of one, or latest"))
const idOrLatest = id.pipe(Argument.withDefault(Brief.LATEST))

const open = Effect.gen(function* () {
  const shelf = yield* Overview.shelfHere
  const { briefs, unreadable } = yield* Shelf.list(shelf)
  yield* Output.warnAll(unreadable.map(({ message }) => message))
  return { shelf, briefs }
})

const pick = Effect.fnUntraced(function* (typed: string) {
  const { shelf, briefs } = yield* open
  return { shelf, briefs, brief: yield* Output.orFail(Listing.pick(briefs, typed)) }
})

const list = Command.make(
  "list",
  { json },
  Effect.fnUntraced(function* ({ json }) {
    const { shelf, briefs } = yield* open
    const rows = yield* Overview.rows(shelf, briefs)
    yield* json ? Output.printJson(rows) : Output.print(Listing.table(rows, yield* Clock.currentTimeMillis))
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
    const { shelf, briefs, brief } = yield* pick(id)
    const copy = yield* Overview.offer(shelf, briefs, brief)
    yield* Output.print(
      copy.isNew
        ? `The next session continues from a copy of it, ${copy.id}.`
        : `It waits for the next session already, as ${Text.plain(copy.id)}.`,
    )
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
    const { home } = (yield* Environment).folders
    yield* json ? Output.printJson(status) : Output.print(Listing.auto(status, Path.abbreviate(project, home)))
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

export const commands = [handoff] as const
