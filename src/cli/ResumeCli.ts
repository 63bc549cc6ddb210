/** `watchdeck resume`. */
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Target from "../domain/approvals/Target.ts"
import * as Line from "../domain/base/Line.ts"
import * as Text from "../domain/base/Text.ts"
import * as SessionList from "../domain/sessions/SessionList.ts"
import * as Resumption from "../domain/terminal/Resumption.ts"
import { Launcher } from "../programs/terminal/Launcher.ts"
import * as Flags from "./Flags.ts"
import * as OnSessions from "./OnSessions.ts"
import * as Output from "./Output.ts"

type Rows = ReadonlyArray<SessionList.Row>

const listing = (rows: Rows): string => Line.table(rows.map((row) => [row.id, Text.plain(Resumption.folder(row))]))

const choose = Effect.fnUntraced(function* (id: Option.Option<string>, takesAll: boolean) {
  const list = yield* OnSessions.list
  if (Option.isSome(id)) return [yield* Output.orFail(Target.lost(list, id.value))]
  const lost = list.rows.filter(SessionList.isLost)
  if (takesAll || lost.length <= 1) return lost
  return yield* Output.usage(`Several sessions are lost. Name one, or pass --all:\n${listing(lost)}`)
})

const reopen = ({ id }: SessionList.Row) =>
  Launcher.use(({ resume }) => Effect.map(resume(id), (where) => `Resumed ${id} in ${where}.`))

const remove = ({ id }: SessionList.Row) =>
  Launcher.use(({ dismiss }) => Effect.as(dismiss(id), `Dismissed ${id}. Its conversation is kept.`))

const resume = Command.make(
  "resume",
  {
    id: Argument.optional(OnSessions.id),
    all: Flags.toggle("all", "Every lost session, one after another"),
    dismiss: Flags.toggle("dismiss", "Take it off the list instead of reopening it"),
    dryRun: Flags.toggle("dry-run", "Print the id and folder of each, and change nothing"),
  },
  Effect.fnUntraced(function* ({ id, all, dismiss, dryRun }) {
    if (all && Option.isSome(id)) return yield* Output.usage("Name a session or pass --all, not both.")
    const rows = yield* choose(id, all || dryRun)
    if (rows.length === 0) return yield* Output.print("No session is lost.")
    if (dryRun) return yield* Output.print(listing(rows))
    // A failure sets the exit code, and the other sessions still get their turn.
    for (const row of rows)
      yield* Effect.matchEffect(dismiss ? remove(row) : reopen(row), {
        onSuccess: (line) => Output.print(Text.plain(line)),
        onFailure: ({ message }) => Output.report({ message: `${row.id}: ${message}` }),
      })
  }, Effect.provide(OnSessions.layer)),
).pipe(
  Command.withDescription("Reopen sessions that were killed, or whose terminal or machine went away"),
  Command.withExamples([
    { command: "watchdeck resume --all", description: "Reopen each in a new tmux window or tab" },
    { command: "watchdeck resume --all --dry-run", description: "See which are lost, and where they would open" },
    { command: "watchdeck resume 3f2a --dismiss", description: "Take that one off the list" },
  ]),
)

export const commands = [resume] as const
