import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Path from "../domain/base/Path.ts"
import * as Stored from "../domain/base/Stored.ts"
import * as Text from "../domain/base/Text.ts"
import * as Time from "../domain/base/Time.ts"
import { SessionId } from "../domain/claude/Identity.ts"
import * as AutoMode from "../domain/handoff/AutoMode.ts"
import * as Brief from "../domain/handoff/Brief.ts"
import * as HandoffView from "../domain/handoff/HandoffView.ts"
import * as SearchPath from "../programs/base/SearchPath.ts"
import * as AutoModes from "../programs/handoff/AutoModes.ts"
import * as BriefCommands from "../programs/handoff/BriefCommands.ts"
import * as Briefs from "../programs/handoff/Briefs.ts"
import * as Capture from "../programs/handoff/Capture.ts"
import * as GatherFacts from "../programs/handoff/GatherFacts.ts"
import * as HandoffLog from "../programs/handoff/HandoffLog.ts"
import * as ManualCapture from "../programs/handoff/ManualCapture.ts"
import * as RewindCheck from "../programs/handoff/RewindCheck.ts"
import { Environment } from "../services/Environment.ts"
import * as ModelCalls from "../services/ModelCalls.ts"
import * as Session from "../services/Session.ts"
import { json } from "./Flags.ts"
import * as Output from "./Output.ts"

const id = Argument.String("id").pipe(Argument.withDescription("A brief's id, a prefix of one, or latest"))
const idOrLatest = id.pipe(Argument.withDefault(Brief.LATEST))

const open = Effect.gen(function* () {
  const folder = yield* BriefCommands.folderHere
  const { briefs, unreadable } = yield* Briefs.list(folder)
  yield* Output.warnAll(unreadable.map(({ message }) => message))
  return { folder, briefs }
})

const pick = Effect.fnUntraced(function* (typed: string) {
  const { folder, briefs } = yield* open
  return { folder, briefs, brief: yield* Output.orFail(HandoffView.pick(briefs, typed)) }
})

const list = Command.make(
  "list",
  { json },
  Effect.fnUntraced(function* ({ json }) {
    const { folder, briefs } = yield* open
    const rows = yield* BriefCommands.rows(folder, briefs)
    yield* json ? Output.printJson(rows) : Output.print(HandoffView.table(rows, yield* Clock.currentTimeMillis))
  }),
).pipe(
  Command.withDescription("List this project's briefs and snapshots, newest first"),
  Command.withExamples([{ command: "watchdeck handoff list --json" }]),
)

const show = Command.make(
  "show",
  { id: idOrLatest, json },
  Effect.fnUntraced(function* ({ id, json }) {
    const { folder, briefs, brief } = yield* pick(id)
    if (!json) return yield* Output.print(Text.visible(brief.body))
    const row = (yield* BriefCommands.rows(folder, briefs)).find((it) => it.id === brief.id)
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
    const { folder, brief } = yield* pick(id)
    yield* BriefCommands.discard(folder, brief)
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
    const { folder, brief } = yield* pick(id)
    const copy = yield* BriefCommands.offer(folder, brief)
    yield* Output.print(
      copy.isNew
        ? `The next session continues from a copy of it, ${copy.id}.`
        : `It is already waiting for the next session, as ${Text.plain(copy.id)}.`,
    )
  }),
).pipe(
  Command.withDescription("Give the next session a snapshot, or a brief that was already restored or has expired"),
  Command.withExamples([{ command: "watchdeck handoff restore 2026-12-25T09" }]),
)

const auto = Command.make(
  "auto",
  { to: Argument.Literals("switch", ["on", "off"]).pipe(Argument.optional), json },
  Effect.fnUntraced(function* ({ to, json }) {
    const folder = yield* BriefCommands.folderHere
    const project = yield* AutoModes.inMainCheckout(yield* BriefCommands.projectHere)
    if (Option.isSome(to)) yield* AutoModes.change(folder, () => AutoMode.switchTo(to.value === "on"))
    const status = yield* BriefCommands.auto(folder)
    const { home } = (yield* Environment).folders
    yield* json ? Output.printJson(status) : Output.print(HandoffView.auto(status, Path.abbreviate(project, home)))
  }),
).pipe(
  Command.withDescription(
    "Show whether this project and its worktrees hand off automatically, or switch that on or off",
  ),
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
  Effect.flatMap(GatherFacts.gather(it), (facts) => Output.print(Stored.encode(facts))),
).pipe(Command.unlisted)

/** A compaction is written to the transcript only once its summary is ready. */
const COMPACTION_MS = 5 * Time.MINUTE

const capture = Command.make(
  "capture",
  {
    subject,
    kind: Flag.Literals("kind", Brief.KINDS),
    focus: Flag.String("focus").pipe(Flag.withDefault("")),
    isFactsOnly: Flag.Boolean("facts-only").pipe(Flag.withDefault(false)),
    isCompacting: Flag.Boolean("compacting").pipe(Flag.withDefault(false)),
  },
  (order) => {
    const { session, ...place } = order.subject
    const inSession = Session.layerOnDisk({ ...place, id: session, driver: "classic" })
    return Effect.gen(function* () {
      if (order.kind === "manual") return yield* ManualCapture.writeForHook(order)
      const saved = yield* Capture.write(order)
      if (order.isCompacting) yield* RewindCheck.rewriteIfRewound(order, saved, COMPACTION_MS)
    }).pipe(
      Effect.catch(({ message }) => HandoffLog.write("failed", { session, kind: order.kind, cause: message })),
      Effect.provide([
        Layer.unwrap(Effect.map(SearchPath.program("claude"), ModelCalls.layerClaude)),
        GatherFacts.layer,
        inSession,
      ]),
    )
  },
).pipe(Command.unlisted)

const handoff = Command.make("handoff").pipe(
  Command.withDescription("Manage the briefs that carry work from one session to the next"),
  Command.withExamples([
    { command: "watchdeck handoff list", description: "See this project's briefs" },
    { command: "watchdeck handoff auto on", description: "Hand off automatically when the context is full" },
  ]),
  Command.withSubcommands([list, show, discard, restore, auto, gather, capture]),
)

export const commands = [handoff] as const
