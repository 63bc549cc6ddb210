/** `watchdeck show`. */
import * as Command from "effect/cli/Command"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Target from "../domain/approvals/Target.ts"
import * as ShowView from "../domain/conversation/ShowView.ts"
import * as Showing from "../programs/conversation/Showing.ts"
import { Conversations } from "../programs/sessions/Conversations.ts"
import * as Flags from "./Flags.ts"
import * as OnSessions from "./OnSessions.ts"
import * as Output from "./Output.ts"

const show = Command.make(
  "show",
  { id: OnSessions.id, json: Flags.json, diff: Flags.toggle("diff", "Also print what changed in each file") },
  Effect.fnUntraced(function* ({ id, json, diff }) {
    const list = yield* OnSessions.list
    const row = yield* Output.orFail(Target.session(list, id))
    const shown = yield* Showing.gather(list, row, diff)
    if (json) return yield* Output.printJson(ShowView.json(shown))
    yield* Output.printLines(ShowView.lines(shown, yield* Clock.currentTimeMillis))
    // A model that reads another session's reply has not shown it to the owner.
    if (row.isUnread && process.env.CLAUDECODE === undefined)
      yield* Conversations.use(({ markRead }) => markRead(row.id)).pipe(
        Effect.catch(({ message }) => Output.warnAll([message])),
      )
  }, Effect.provide(OnSessions.layer)),
).pipe(
  Command.withDescription("Show what a session was asked, said and did"),
  Command.withExamples([
    { command: "watchdeck show 3f2a --diff", description: "Read its last reply and its changes" },
    { command: "watchdeck show 3f2a --json", description: "The same for a script. The reply stays unread" },
  ]),
)

export const commands = [show] as const
