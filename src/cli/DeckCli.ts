/** `deck`, `demo` and `jump`. */
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Target from "../domain/approvals/Target.ts"
import * as SessionList from "../domain/sessions/SessionList.ts"
import * as Sessions from "../programs/sessions/Sessions.ts"
import * as Jump from "../programs/terminal/Jump.ts"
import * as NodeScreen from "../services/node/Screen.ts"
import * as OpenDeck from "./OpenDeck.ts"
import * as Output from "./Output.ts"

const deck = Command.make("deck", {}, () => OpenDeck.deck).pipe(
  Command.withDescription("See and answer every session. Without a terminal, prints what `ls` prints"),
  Command.withExamples([{ command: "watchdeck deck", description: "Open the deck; ? lists its keys" }]),
)

const demo = Command.make("demo", {}, () => OpenDeck.demo).pipe(
  Command.withDescription("Open the deck on sample sessions, in a temporary folder"),
  Command.withExamples([{ command: "watchdeck demo", description: "Try every key without a real session" }]),
)

const next = Effect.fnUntraced(function* (sessions: SessionList.SessionList) {
  const message = "No session needs attention. Name one: `watchdeck ls` lists them."
  return (yield* Jump.nextNeedingAttention(sessions)) ?? (yield* new Output.Failure({ message }))
})

const id = Argument.String("id").pipe(
  Argument.withDescription("A session's id, a unique prefix of it, or its name. Default: the next that needs you"),
  Argument.optional,
)

const jump = Command.make(
  "jump",
  { id },
  Effect.fnUntraced(function* ({ id }) {
    const sessions = yield* Sessions.snapshotWithLost
    const row = yield* Option.isSome(id) ? Output.orFail(Target.session(sessions, id.value)) : next(sessions)
    const refuse = (why: string) =>
      new Output.Failure({ message: `Cannot jump to ${SessionList.namesAmong(sessions.rows)(row)}: ${why}.` })
    const arrival = yield* Effect.mapError(Jump.toSession(row, sessions), ({ message }) => refuse(message))
    // Print nothing, because tmux covers the pane with whatever a key binding prints.
    if (arrival._tag === "Focused") return
    if (!NodeScreen.isAvailable()) return yield* refuse("no terminal shows it. Run this from a terminal")
    yield* NodeScreen.runInTerminal(arrival.attach)
  }),
).pipe(
  Command.withDescription("Go to a session's tmux pane or terminal tab"),
  Command.withExamples([
    { command: "watchdeck jump", description: "Go to the next session that needs you" },
    { command: "watchdeck jump 3f2a", description: "Go to that session" },
  ]),
)

export const commands = [deck, demo, jump] as const
