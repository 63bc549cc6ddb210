import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import { identity } from "effect/Function"
import * as Stream from "effect/Stream"
import * as Line from "../domain/base/Line.ts"
import * as Stored from "../domain/base/Stored.ts"
import * as Receipt from "../domain/guard/Receipt.ts"
import * as Shield from "../domain/shield/Shield.ts"
import * as Receipts from "../programs/guard/Receipts.ts"
import * as Stdout from "../services/node/Stdout.ts"
import * as Settings from "../services/Settings.ts"
import * as Flags from "./Flags.ts"
import * as Output from "./Output.ts"

const receipts = Command.make(
  "receipts",
  {
    json: Flags.json,
    session: Flag.String("session").pipe(
      Flag.withDescription("Only this session: its id, or a prefix of it"),
      Flag.withDefault(""),
    ),
  },
  Effect.fnUntraced(function* ({ json, session }) {
    const log = yield* Receipts.open
    const shown = Stream.filter(Stream.filterMap(log, identity), (receipt) => receipt.session.startsWith(session))
    // A first pass measures the table, so that no pass has to hold the receipts in memory.
    const { skipped, count, widths } = yield* Stream.runFold(log, () => Receipt.EMPTY_SURVEY, Receipt.survey(session))
    if (skipped > 0) yield* Output.warn(`skipped ${skipped} damaged or newer line(s)`)
    if (json)
      return yield* Output.printJsonArray(Stream.map(shown, (receipt) => ({ version: Stored.VERSION, ...receipt })))
    if (count === 0) return yield* Output.print(Receipt.noneFound(session))
    yield* Stream.prepend(Stream.map(shown, Receipt.row), [Receipt.HEADINGS]).pipe(
      Stream.runForEachArray((rows) => Output.print(rows.map(Line.tableRow(widths)).join("\n"))),
    )
  }),
).pipe(
  Command.withDescription("List the actions that were held, and their outcomes"),
  Command.withExamples([
    { command: "watchdeck receipts --json --session a2fb", description: "One session's receipts, with whole hashes" },
  ]),
)

const redact = Command.make(
  "redact",
  {},
  Effect.fnUntraced(function* () {
    const language = yield* Settings.language
    // Latin-1 maps bytes to characters one to one, so everything but the tokens passes unchanged, in any encoding.
    const emit = (text: string) => Stdout.write(Buffer.from(Shield.maskBytes(text, language), "latin1"))
    const chunks = Stream.fromAsyncIterable<string, Output.Failure>(
      process.stdin.setEncoding("latin1"),
      (cause) => new Output.Failure({ message: `standard input cannot be read: ${String(cause)}` }),
    )
    const rest = yield* Stream.runFoldEffect(
      chunks,
      () => "",
      (held, chunk) => {
        const [ready, waiting] = Shield.feed(held, chunk)
        return Effect.as(emit(ready), waiting)
      },
    )
    yield* emit(rest)
  }),
).pipe(
  Command.withDescription("Copy standard input to standard output, with a placeholder for each token"),
  Command.withExamples([
    { command: "docker compose logs -f | watchdeck redact", description: "Follow a log without its tokens" },
  ]),
)

export const commands = [receipts, redact] as const
