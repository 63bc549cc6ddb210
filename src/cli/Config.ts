/** `watchdeck config`. */
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Listing from "../domain/settings/Listing.ts"
import type { Setting } from "../domain/settings/Setting.ts"
import * as Settings from "../domain/settings/Settings.ts"
import * as Text from "../domain/text/Text.ts"
import * as Review from "../programs/config/Review.ts"
import * as Write from "../programs/config/Write.ts"
import * as Config from "../services/Config.ts"
import type { Core } from "../services/Core.ts"
import { Environment } from "../services/Environment.ts"
import { json } from "./Flags.ts"
import * as Output from "./Output.ts"

const key = Argument.String("key").pipe(Argument.withDescription("A setting, in any letter case"))

const find = (name: string): Effect.Effect<Setting<unknown>, Output.Failure> =>
  Effect.mapError(Effect.fromResult(Listing.find(name)), Output.usage)

const printRows = (rows: ReadonlyArray<Listing.Row>) =>
  Environment.use(({ folders }) => Output.print(Listing.table(rows, folders.home)))

const printAll = Effect.fnUntraced(function* (options: { readonly json: boolean }) {
  const read = yield* Config.sources
  const settings = Settings.all.map((setting) => Listing.row(setting, read))
  const problems = yield* Review.problems("en")
  yield* options.json
    ? Output.printJson({ settings, problems })
    : Effect.andThen(printRows(settings), Output.warnAll(problems))
})

/** Shows the value that holds afterwards, which a variable or the repository may still decide. */
const change = Effect.fnUntraced(function* (
  setting: Setting<unknown>,
  write: Effect.Effect<void, Error, Core>,
  asJson: boolean,
) {
  const problems = yield* Review.brought(write)
  const read = yield* Config.sources
  const row = Listing.row(setting, read)
  yield* asJson ? Output.printJson(row) : printRows([row])
  yield* Output.warnAll(problems)
  if (!Listing.isOwn(row.origin, read))
    yield* Output.warnAll([`The change is saved, but here ${row.origin} overrides it.`])
})

const list = Command.make("list", { json }, printAll).pipe(
  Command.withDescription("List every setting with its value and origin, and report problems"),
  Command.withExamples([{ command: "watchdeck config list --json" }]),
)

const get = Command.make(
  "get",
  { key, json },
  Effect.fnUntraced(function* (options) {
    const read = yield* Config.sources
    const row = Listing.row(yield* find(options.key), read)
    yield* options.json ? Output.printJson(row) : Output.print(Text.visible(Listing.show(row.value)))
    yield* Output.warnAll(Listing.problems(read))
  }),
).pipe(
  Command.withDescription("Print the value that holds in this folder"),
  Command.withExamples([{ command: "watchdeck config get profile" }]),
)

const set = Command.make(
  "set",
  {
    key,
    words: Argument.String("value").pipe(
      Argument.withDescription("The value; for a list, its entries or a JSON array"),
      Argument.atLeast(1),
    ),
    json,
  },
  Effect.fnUntraced(function* (options) {
    const setting = yield* find(options.key)
    const value = Listing.parse(setting, options.words)
    if (Result.isFailure(value))
      return yield* Output.usage(`"${setting.key}" cannot be "${options.words.join(" ")}". Allowed: ${value.failure}.`)
    yield* change(setting, Write.set(setting, value.success), options.json)
  }),
).pipe(
  Command.withDescription("Change a setting in config.json"),
  Command.withExamples([{ command: "watchdeck config set profile strict" }]),
)

const unset = Command.make(
  "unset",
  { key, json },
  Effect.fnUntraced(function* (options) {
    const setting = yield* find(options.key)
    yield* change(setting, Write.unset(setting), options.json)
  }),
).pipe(
  Command.withDescription("Return a setting to its default"),
  Command.withExamples([{ command: "watchdeck config unset profile" }]),
)

const path = Command.make("path", { json }, (options) =>
  Effect.flatMap(Config.sources, ({ user, rows, repository }) =>
    options.json
      ? Output.printJson({ user: user.place, rows: rows.place, repository: repository.place })
      : Output.print(user.place),
  ),
).pipe(
  Command.withDescription("Print the path of config.json"),
  Command.withExamples([{ command: '"$EDITOR" "$(watchdeck config path)"' }]),
)

const config = Command.make("config", { json }, printAll).pipe(
  Command.withDescription("List, read and change settings"),
  Command.withExamples([
    { command: "watchdeck config", description: "Every setting, and where its value comes from" },
    { command: "watchdeck config set profile strict", description: "Change one" },
  ]),
  Command.withSubcommands([list, get, set, unset, path]),
)

export const commands = [config] as const
