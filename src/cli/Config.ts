/** `watchdeck config`. */
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Path from "../domain/host/Path.ts"
import * as Table from "../domain/screen/Table.ts"
import * as Listing from "../domain/settings/Listing.ts"
import type { Setting } from "../domain/settings/Setting.ts"
import * as Settings from "../domain/settings/Settings.ts"
import * as Text from "../domain/text/Text.ts"
import * as Write from "../programs/config/Write.ts"
import { Config } from "../services/Config.ts"
import { Environment } from "../services/Environment.ts"
import * as Output from "./Output.ts"

const json = Output.jsonFlag
const key = Argument.String("key").pipe(Argument.withDescription("A setting, in any letter case"))
const sources = Config.use((config) => config.sources)

const find = (name: string): Effect.Effect<Setting<unknown>, Output.Failure> => {
  const setting = Settings.find(name)
  return setting === undefined
    ? Output.usage(`There is no setting "${name}". ${Listing.suggestion(name, "en")}`)
    : Effect.succeed(setting)
}

const warnAll = (problems: ReadonlyArray<string>): Effect.Effect<void> =>
  Effect.forEach(problems, (problem) => Output.warn(Text.plain(problem)), { discard: true })

const printRows = Effect.fnUntraced(function* (rows: ReadonlyArray<Listing.Row>) {
  const { home } = (yield* Environment).folders
  const cells = rows.map((row) => [row.key, Text.clip(Listing.show(row.value), 48), Path.abbreviate(row.origin, home)])
  yield* Output.print(Table.format(cells.map((row) => row.map(Text.plain))))
})

const printAll = Effect.fnUntraced(function* (options: { readonly json: boolean }) {
  const read = yield* sources
  const settings = Settings.all.map((setting) => Listing.row(setting, read))
  const problems = Listing.problems(read)
  yield* options.json
    ? Output.printJson({ settings, problems })
    : Effect.andThen(printRows(settings), warnAll(problems))
})

/** Shows the value that holds now, which a variable or the repository may still decide. */
const printChanged = Effect.fnUntraced(function* (setting: Setting<unknown>, asJson: boolean) {
  const read = yield* sources
  const row = Listing.row(setting, read)
  yield* asJson ? Output.printJson(row) : printRows([row])
  if (!["default", read.user.place, read.rows.place].includes(row.origin))
    yield* warnAll([`The change is saved, but here ${row.origin} overrides it.`])
})

const list = Command.make("list", { json }, printAll).pipe(
  Command.withDescription("List every setting with its value and origin, and report problems"),
  Command.withExamples([{ command: "watchdeck config list --json" }]),
)

const get = Command.make(
  "get",
  { key, json },
  Effect.fnUntraced(function* (options) {
    const read = yield* sources
    const row = Listing.row(yield* find(options.key), read)
    yield* options.json ? Output.printJson(row) : Output.print(Text.visible(Listing.show(row.value)))
    yield* warnAll(Listing.problems(read))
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
    yield* Write.set(setting, value.success)
    yield* printChanged(setting, options.json)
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
    yield* Write.unset(setting)
    yield* printChanged(setting, options.json)
  }),
).pipe(
  Command.withDescription("Return a setting to its default"),
  Command.withExamples([{ command: "watchdeck config unset profile" }]),
)

const path = Command.make("path", { json }, (options) =>
  Effect.flatMap(sources, ({ user, rows, repository }) =>
    options.json
      ? Output.printJson({ user: user.place, rows: rows.place, repository: repository.place })
      : Output.print(user.place),
  ),
).pipe(
  Command.withDescription("Print the path of config.json"),
  Command.withExamples([{ command: '"$EDITOR" "$(watchdeck config path)"' }]),
)

export const config = Command.make("config", { json }, printAll).pipe(
  Command.withDescription("List, read and change settings"),
  Command.withExamples([
    { command: "watchdeck config", description: "Every setting, and where its value comes from" },
    { command: "watchdeck config set profile strict", description: "Change one" },
  ]),
  Command.withSubcommands([list, get, set, unset, path]),
)
