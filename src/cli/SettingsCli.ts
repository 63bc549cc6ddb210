/** `watchdeck config`. */
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Text from "../domain/base/Text.ts"
import * as HistorySettings from "../domain/sessions/HistorySettings.ts"
import type { Setting } from "../domain/settings/Setting.ts"
import * as SettingsView from "../domain/settings/SettingsView.ts"
import * as AllSettings from "../features/AllSettings.ts"
import * as SettingsReview from "../programs/doctor/SettingsReview.ts"
import * as HistoryLog from "../programs/sessions/HistoryLog.ts"
import * as SettingsFile from "../programs/settings/SettingsFile.ts"
import { Environment } from "../services/Environment.ts"
import type { Files } from "../services/Files.ts"
import * as Settings from "../services/Settings.ts"
import { json } from "./Flags.ts"
import * as Output from "./Output.ts"

const key = Argument.String("key").pipe(Argument.withDescription("A setting, in any letter case"))

const find = (name: string): Effect.Effect<Setting<unknown>, Output.Failure> =>
  Effect.mapError(Effect.fromResult(SettingsView.find(AllSettings.all, name)), Output.usage)

const printRows = (rows: ReadonlyArray<SettingsView.Row>) =>
  Environment.use(({ folders }) => Output.print(SettingsView.table(rows, folders.home)))

const printAll = Effect.fnUntraced(function* (options: { readonly json: boolean }) {
  const read = yield* Settings.sources
  const settings = AllSettings.all.map((setting) => SettingsView.row(setting, read))
  const problems = yield* SettingsReview.problems("en")
  yield* options.json
    ? Output.printJson({ settings, problems })
    : Effect.andThen(printRows(settings), Output.warnAll(problems))
})

/** Shows the value that applies afterwards. A variable or the repository may override the one that was saved. */
const change = Effect.fnUntraced(function* (
  setting: Setting<unknown>,
  write: Effect.Effect<void, Error, Environment | Files | Settings.Settings>,
  asJson: boolean,
) {
  const problems = yield* SettingsReview.brought(write)
  if (setting.key === HistorySettings.days.key) yield* HistoryLog.prune
  const read = yield* Settings.sources
  const row = SettingsView.row(setting, read)
  yield* asJson ? Output.printJson(row) : printRows([row])
  yield* Output.warnAll(problems)
  if (!SettingsView.isOwn(row.origin, read))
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
    const read = yield* Settings.sources
    const row = SettingsView.row(yield* find(options.key), read)
    yield* options.json ? Output.printJson(row) : Output.print(Text.visible(SettingsView.show(row.value)))
    yield* Output.warnAll(SettingsView.problems(AllSettings.all, read))
  }),
).pipe(
  Command.withDescription("Print the value that applies in this folder"),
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
    const value = SettingsView.parse(setting, options.words)
    if (Result.isFailure(value))
      return yield* Output.usage(`"${setting.key}" cannot be "${options.words.join(" ")}". Allowed: ${value.failure}.`)
    yield* change(setting, SettingsFile.set(setting, value.success), options.json)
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
    yield* change(setting, SettingsFile.unset(setting), options.json)
  }),
).pipe(
  Command.withDescription("Return a setting to its default"),
  Command.withExamples([{ command: "watchdeck config unset profile" }]),
)

const path = Command.make("path", { json }, (options) =>
  Effect.flatMap(Settings.sources, ({ user, rows, repository }) =>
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
