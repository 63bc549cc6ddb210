import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Result from "effect/Result"
import * as Path from "../domain/base/Path.ts"
import * as ExplainInput from "../domain/gate/ExplainInput.ts"
import * as GateSettings from "../domain/gate/GateSettings.ts"
import type { Profile } from "../domain/gate/Profile.ts"
import * as Setting from "../domain/settings/Setting.ts"
import * as SettingList from "../domain/settings/SettingList.ts"
import * as UndoSettings from "../domain/snapshots/UndoSettings.ts"
import * as AllSettings from "../features/AllSettings.ts"
import * as Explain from "../programs/gate/Explain.ts"
import * as Saving from "../programs/snapshots/Saving.ts"
import { Environment } from "../services/Environment.ts"
import { Files } from "../services/Files.ts"
import { Git } from "../services/Git.ts"
import * as Stdin from "../services/node/Stdin.ts"
import * as Settings from "../services/Settings.ts"
import * as Flags from "./Flags.ts"
import * as Output from "./Output.ts"

const MAX_BATCH_BYTES = 256 * 1024 * 1024

interface Context {
  readonly cwd: string
  readonly project: string
  readonly profile: Profile
  readonly tool: string
  readonly isSaved: Explain.IsSaved
}

const printOne = Effect.fnUntraced(function* (
  { cwd, project, profile, tool, isSaved }: Context,
  text: string,
  json: boolean,
) {
  const { command } = yield* orUsage(ExplainInput.entry(tool, text), (why) => `Cannot judge the call: ${why}`)
  const request = ExplainInput.request(tool, command, cwd, project)
  yield* json
    ? Output.printJson(yield* Explain.explain(request, profile, isSaved))
    : Output.printLines(yield* Explain.report(request, profile, isSaved))
})

const printBatch = Effect.fnUntraced(function* ({ cwd, project, profile, tool, isSaved }: Context) {
  const input = yield* Stdin.readAll(MAX_BATCH_BYTES)
  if (input === undefined) return yield* new Output.Failure({ message: "The batch is larger than 256 MB. Split it." })
  const entries = ExplainInput.parse(input, tool)
  for (const entry of entries) {
    const answer = Result.isFailure(entry)
      ? entry.failure
      : yield* Explain.explain(
          ExplainInput.request(entry.success.tool, entry.success.command, cwd, project),
          profile,
          isSaved,
        )
    yield* Output.printJsonLine(answer)
  }
  const bad = entries.filter(Result.isFailure)
  if (bad[0] !== undefined)
    return yield* new Output.Failure({
      message: `${bad.length} of ${entries.length} lines could not be read. ${bad[0].failure.error}`,
    })
})

const folderOf = Effect.fnUntraced(function* (given: string) {
  const path = Path.resolve((yield* Environment).cwd, given)
  const files = yield* Files
  if ((yield* files.stat(path))?.kind !== "dir") return yield* Output.usage(`--cwd: ${path} is not a folder.`)
  return (yield* files.realPath(path)) ?? path
})

const warnOfSettings = Effect.fnUntraced(function* (cwd: string) {
  const sources = yield* Settings.sources
  yield* Output.warnAll([...SettingList.problems(AllSettings.all, sources, "en"), ...(yield* Explain.problems(cwd))])
})

const savedIn = Effect.fnUntraced(function* (workingCopy: string) {
  const [isOn, isExcluded] = [yield* Settings.get(UndoSettings.isOn), yield* Saving.exclusion(workingCopy)]
  return (path: string): boolean => isOn && !isExcluded(path)
})

const orUsage = <A>(result: Result.Result<A, string>, message: (failure: string) => string) =>
  Effect.fromResult(Result.mapError(result, (failure) => Output.usage(message(failure))))

const explain = Command.make(
  "explain",
  {
    words: Argument.String("command").pipe(
      Argument.withDescription(
        "The command line, after --. For a file tool, the path. For an MCP tool, its JSON arguments",
      ),
      Argument.variadic(),
    ),
    tool: Flag.String("tool").pipe(Flag.withDescription(`One of ${ExplainInput.TOOL_NAMES}`), Flag.withDefault("Bash")),
    cwd: Flag.String("cwd").pipe(
      Flag.withDescription("The folder to judge the command in, with that folder's settings"),
      Flag.withDefault("."),
    ),
    profile: Flag.String("profile").pipe(
      Flag.withDescription("Use this profile: relaxed, balanced or strict"),
      Flag.optional,
    ),
    batch: Flags.toggle("batch", 'Read one {"tool", "command"} per line of stdin, and print a JSON verdict for each'),
    json: Flags.json,
  },
  Effect.fnUntraced(function* ({ words, batch, json, ...flags }) {
    if (batch === words.length > 0)
      return yield* Output.usage("Give either a command or --batch, as in: watchdeck explain -- git push origin main")
    const tool = yield* orUsage(ExplainInput.toolNamed(flags.tool), (why) => `--tool: ${why}`)
    const cwd = yield* folderOf(flags.cwd)
    const inFolder = Effect.provideService(Settings.Settings, yield* Settings.make(cwd))
    const profile = Option.isSome(flags.profile)
      ? yield* orUsage(
          Setting.decode(GateSettings.profile, flags.profile.value),
          (all) => `--profile must be one of ${all}.`,
        )
      : yield* inFolder(Settings.get(GateSettings.profile))
    const project = (yield* (yield* Git).checkout(cwd))?.root ?? cwd
    const context = { cwd, profile, tool, project, isSaved: yield* inFolder(savedIn(project)) }
    yield* inFolder(warnOfSettings(cwd))
    yield* inFolder(batch ? printBatch(context) : printOne(context, ExplainInput.lineOf(words), json))
  }),
).pipe(
  Command.withDescription("Show what the gate would do with a command and why, without running it"),
  Command.withExamples([
    { command: "watchdeck explain -- git push origin main", description: "One command" },
    { command: "watchdeck explain --json -- 'npm test && git push'", description: "A whole line, in quotes" },
    { command: "watchdeck explain --tool Read -- .env", description: "A file tool" },
    { command: `watchdeck explain --tool mcp__db__query -- '{"sql": "DROP TABLE a"}'`, description: "An MCP tool" },
    { command: "watchdeck explain --batch < commands.jsonl", description: "Many at once" },
  ]),
)

export const commands = [explain] as const
