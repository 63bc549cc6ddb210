/** `send` and `interrupt`. */
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Json from "../domain/base/Json.ts"
import * as Text from "../domain/base/Text.ts"
import * as Prompt from "../domain/steering/Prompt.ts"
import * as Reasons from "../domain/steering/Reasons.ts"
import * as Sending from "../programs/steering/Sending.ts"
import { Steering } from "../programs/steering/Steering.ts"
import * as Stdin from "../services/node/Stdin.ts"
import * as Flags from "./Flags.ts"
import * as OnSessions from "./OnSessions.ts"
import * as Output from "./Output.ts"

/** Input that is too long for a prompt is still read up to here, so that it can be printed back. */
const MAX_INPUT_BYTES = 16 * Prompt.MAX_BYTES

const SAID: Readonly<Record<Prompt.Delivery, string>> = {
  started: "Sent. The session has begun a turn.",
  entered: "Sent. It enters the running turn after its next tool call, or else follows that turn.",
  queued: "Queued. The session takes it when it is free.",
}

const fromInput = Effect.flatMap(Stdin.readAll(MAX_INPUT_BYTES), (text) =>
  text === undefined
    ? Output.usage(Prompt.TOO_LARGE)
    : Effect.succeed(Json.withoutMark(text).replaceAll("\r\n", "\n").replace(/\n$/, "")),
)

const withText = (text: string, error: Output.Failure | { readonly message: string }): Output.Failure =>
  new Output.Failure({
    message: text.trim() === "" ? error.message : `${error.message}\nThis was not sent:\n${text}`,
    exitCode: (error instanceof Output.Failure ? error.exitCode : undefined) ?? 1,
  })

const send = Command.make(
  "send",
  {
    typed: OnSessions.id,
    given: Argument.String("text").pipe(Argument.withDescription("The prompt, or - to read it from standard input")),
    isNow: Flags.toggle("now", "Enter the running turn, instead of waiting for its end"),
    waits: Flags.toggle("wait", "Wait for the end of the turn, and print the reply"),
  },
  Effect.fnUntraced(function* ({ typed, given, isNow, waits }) {
    const [steering, id] = [yield* Steering, yield* Sending.newId]
    const text = given === "-" ? yield* fromInput : given
    const { session, delivery } = yield* Effect.gen(function* () {
      const objection = Prompt.objection(text)
      if (objection !== undefined) return yield* Output.usage(objection)
      const row = yield* OnSessions.find(typed)
      return { session: row.id, delivery: yield* steering.send(row.id, { id, text, isNow }) }
    }).pipe(Effect.mapError((error) => withText(text, error)))
    if (!waits) return yield* Output.print(SAID[delivery])
    const reply = yield* steering.awaitReply(session, id)
    // Tabs matter in a reply that a script stores, and are harmless in a terminal.
    yield* Output.print(reply.split("\t").map(Text.visible).join("\t"))
  }),
).pipe(
  Command.withDescription("Give a session its next prompt"),
  Command.withExamples([
    { command: "watchdeck send 3f2a 'Now fix the two failing tests.'", description: "Queued while the session works" },
    { command: "watchdeck send 3f2a --now 'Skip the docs folder.'", description: "Into the running turn" },
    { command: "watchdeck send 3f2a - --wait < review.md", description: "From a file, and print the reply" },
  ]),
  Command.provide(OnSessions.layer),
)

const interrupt = Command.make(
  "interrupt",
  { typed: OnSessions.id },
  Effect.fnUntraced(function* ({ typed }) {
    const row = yield* OnSessions.find(typed)
    yield* Steering.use((steering) => steering.interrupt(row.id))
    yield* Output.print(Reasons.isBusy(row) ? "Interrupted." : "The session is not working.")
  }),
).pipe(
  Command.withDescription("Stop a session's turn, and close its dialog"),
  Command.withExamples([{ command: "watchdeck interrupt 3f2a" }]),
  Command.provide(OnSessions.layer),
)

export const commands = [send, interrupt] as const
