import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Line from "../domain/base/Line.ts"
import * as Text from "../domain/base/Text.ts"
import * as ThemeCommands from "../programs/status-line/ThemeCommands.ts"
import * as Flags from "./Flags.ts"
import * as Output from "./Output.ts"

const printRemarks = Effect.flatMap(ThemeCommands.remarks, Output.warnAll)

const auto = (picked: string): string => `auto, which picks ${Text.plain(picked)} on this system`

const printList = Effect.fnUntraced(function* ({ json }: { readonly json: boolean }) {
  const { entries, problem, picked } = yield* ThemeCommands.list
  const rows = entries.map(({ name, current, icons, description, problem: fault }) =>
    [`${current ? "*" : " "} ${name}`, icons ?? "broken", fault ?? description].map(Text.plain),
  )
  yield* json ? Output.printJson(entries) : Output.print(Line.table([["  THEME", "ICONS", "DESCRIPTION"], ...rows]))
  if (!json && picked !== undefined) yield* Output.print(`\nThe theme is ${auto(picked)}.`)
  if (problem !== undefined) yield* Output.warn(Text.plain(problem))
  yield* printRemarks
})

const name = Argument.String("name").pipe(Argument.withDescription("A theme's name, or auto"))

const list = Command.make("list", { json: Flags.json }, printList).pipe(
  Command.withDescription("List the built-in themes and your own"),
  Command.withExamples([{ command: "watchdeck theme list --json", description: "With each theme's file" }]),
)

const preview = Command.make(
  "preview",
  { name: Argument.optional(name) },
  Effect.fnUntraced(function* ({ name: wanted }) {
    const usable = (yield* ThemeCommands.list).entries
      .filter(({ problem }) => problem === null)
      .map((entry) => entry.name)
    const columns = process.stdout.columns || Number(process.env.COLUMNS) || Infinity
    const previews = yield* Effect.forEach(Option.isSome(wanted) ? [wanted.value] : usable, (one) =>
      ThemeCommands.preview(one, columns, Output.depth()),
    )
    yield* Output.printLines(previews.flatMap((lines) => [[], ...lines]).slice(1))
    yield* printRemarks
  }),
).pipe(
  Command.withDescription("Show one theme, or all, on a sample session"),
  Command.withExamples([{ command: "watchdeck theme preview kali", description: "See it before you switch" }]),
)

const set = Command.make(
  "set",
  { name },
  Effect.fnUntraced(function* ({ name: wanted }) {
    const { name: chosen, picked, icons, overriddenBy } = yield* ThemeCommands.set(wanted)
    yield* Output.print(
      `The theme is now ${picked === undefined ? Text.plain(chosen) : auto(picked)}. Running sessions use it too.`,
    )
    if (icons === "nerd") yield* Output.print("It uses a Nerd Font. Without one: watchdeck config set icons unicode")
    if (overriddenBy !== undefined)
      yield* Output.warn(`${overriddenBy} names another theme, which applies until you unset it.`)
    yield* printRemarks
  }),
).pipe(
  Command.withDescription("Choose the theme for every session"),
  Command.withExamples([{ command: "watchdeck theme set auto", description: "Match the distribution" }]),
)

const theme = Command.make("theme", { json: Flags.json }, printList).pipe(
  Command.withDescription("List, preview and set the status line's themes"),
  Command.withExamples([
    { command: "watchdeck theme preview", description: "See every theme" },
    { command: "watchdeck theme set dashboard", description: "Switch to one" },
  ]),
  Command.withSubcommands([list, preview, set]),
)

/** Declared only for its help page. main.ts runs the command from its own bundle. */
const statusline = Command.make("statusline", {
  theme: Flag.String("theme").pipe(
    Flag.withDescription("Use this theme in place of the configured one"),
    Flag.optional,
  ),
}).pipe(
  Command.withDescription("Print the status line. Claude Code calls this, with its JSON on stdin"),
  Command.withExamples([{ command: "watchdeck statusline --theme hacker", description: "As the statusLine command" }]),
)

export const commands = [theme, statusline] as const
