/** `deck`, `demo` and `jump`. */
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Target from "../domain/approvals/Target.ts"
import * as SessionList from "../domain/sessions/SessionList.ts"
import * as Everywhere from "../programs/machines/Everywhere.ts"
import * as Jump from "../programs/terminal/Jump.ts"
import * as NodeScreen from "../services/node/Screen.ts"
import * as Flags from "./Flags.ts"
import * as OnSessions from "./OnSessions.ts"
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

/** Other machines are asked only if nothing here needs attention, and there is a terminal to attach in. */
const next = Effect.gen(function* () {
  const local = yield* OnSessions.here
  const row = yield* Jump.nextNeedingAttention(local)
  if (row !== undefined) return { list: local, id: row.id }
  const list = NodeScreen.isAvailable() ? yield* OnSessions.list : local
  const message = "No session needs attention. Name one: `watchdeck ls` lists them."
  return { list, id: ((yield* Jump.nextNeedingAttention(list)) ?? (yield* new Output.Failure({ message }))).id }
})

const id = Argument.String("id").pipe(
  Argument.withDescription("A session's id, a unique prefix of it, or its name. Default: the next that needs you"),
  Argument.optional,
)

const attach = Flags.toggle("attach", "Attach this terminal to the session's tmux, even if another one shows it")

const jump = Command.make(
  "jump",
  { typed: id, attach },
  Effect.fnUntraced(function* ({ typed, attach }) {
    const { list, id } = yield* Option.isSome(typed) ? OnSessions.locate(typed.value) : next
    const row = yield* Output.orFail(Target.session(list, id))
    const refuse = (why: string) =>
      new Output.Failure({ message: `Cannot jump to ${SessionList.namesAmong(list.rows)(row)}: ${why}.` })
    const arrival = yield* Everywhere.jump(row, list).pipe(
      Effect.provideService(Jump.AttachesHere, attach),
      Effect.mapError(({ message }) => refuse(message)),
    )
    // Print nothing, because tmux covers the pane with whatever a key binding prints.
    if (arrival._tag === "Focused")
      return yield* attach ? refuse(`it does not run in tmux, so only ${arrival.where} was focused`) : Effect.void
    if (!NodeScreen.isAvailable()) return yield* refuse("no terminal shows it. Run this from a terminal")
    yield* Effect.mapError(NodeScreen.runInTerminal(arrival.attach), ({ program }) => refuse(`${program} failed`))
  }, Effect.provide(OnSessions.layer)),
).pipe(
  Command.withDescription("Go to a session's tmux pane or terminal tab"),
  Command.withExamples([
    { command: "watchdeck jump", description: "Go to the next session that needs you" },
    { command: "watchdeck jump 3f2a", description: "Go to that session" },
  ]),
)

export const commands = [deck, demo, jump] as const
