import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Path from "../domain/base/Path.ts"
import * as Text from "../domain/base/Text.ts"
import * as GateSettings from "../domain/gate/GateSettings.ts"
import * as Trust from "../domain/gate/trust/Trust.ts"
import * as TrustStore from "../programs/guard/TrustStore.ts"
import { Environment } from "../services/Environment.ts"
import * as Settings from "../services/Settings.ts"
import * as Flags from "./Flags.ts"
import * as Output from "./Output.ts"
const STEPS = "feature-branch pushes, `git add -A` and `claude -p`"

const here = Effect.gen(function* () {
  const { cwd } = yield* Environment
  const repository = yield* TrustStore.repositoryAt(cwd)
  if (repository !== undefined) return repository
  return yield* new Output.Failure({ message: `${cwd} is not in a git repository. Run this in one, or add --all.` })
})

const list = Command.make(
  "list",
  { json: Flags.json },
  Effect.fnUntraced(function* ({ json }) {
    const trust = yield* TrustStore.read
    if (json) return yield* Output.printJson(trust)
    const lines = [...(trust.all ? ["All repositories are trusted."] : []), ...trust.repositories.map(Text.plain)]
    yield* Output.print(lines.join("\n") || "No repository is trusted. Run `watchdeck trust` in one.")
  }),
).pipe(
  Command.withDescription("List the trusted repositories"),
  Command.withExamples([{ command: "watchdeck trust list --json", description: "The list, for a script" }]),
)

const remove = Command.make(
  "remove",
  {
    all: Flags.toggle("all", "Take back all trust, also that of single repositories"),
    folder: Argument.String("folder").pipe(
      Argument.withDescription("A repository from the list. The default is the current one"),
      Argument.withDefault(""),
    ),
  },
  Effect.fnUntraced(function* ({ all, folder }) {
    if (all)
      return yield* Effect.andThen(
        TrustStore.update(() => Trust.none),
        Output.print("No repository is trusted now."),
      )
    const path = Path.resolve((yield* Environment).cwd, folder || ".")
    // A repository that has been deleted can still be named by its path.
    const repository = (yield* TrustStore.repositoryAt(path)) ?? path
    const before = yield* TrustStore.update((trust) => ({ ...Trust.remove(trust, repository), all: false }))
    const name = Text.plain(repository)
    if (before.all)
      yield* Output.print("Trust in all repositories has ended. Those in `watchdeck trust list` keep theirs.")
    const wasTrusted = before.all || before.repositories.includes(repository)
    yield* Output.print(wasTrusted ? `${name} is no longer trusted.` : `${name} was not trusted.`)
  }),
).pipe(
  Command.withDescription("Stop trusting a repository. This also ends `trust --all`"),
  Command.withExamples([{ command: "watchdeck trust remove", description: "Be asked again in this repository" }]),
)

const trust = Command.make(
  "trust",
  { all: Flags.toggle("all", "Trust every repository") },
  Effect.fnUntraced(function* ({ all }) {
    const repository = all ? undefined : yield* here
    yield* TrustStore.update((before) =>
      repository === undefined ? { ...before, all } : Trust.add(before, repository),
    )
    const place = repository === undefined ? "every repository" : Text.plain(repository)
    yield* Output.print(`In ${place}, ${STEPS} now run unasked when they are measured to be safe.`)
    if ((yield* Settings.get(GateSettings.profile)) === "strict")
      yield* Output.warn("the profile here is strict, which ignores trust")
  }),
).pipe(
  Command.withDescription("Let routine steps run unasked in this repository"),
  Command.withExamples([
    { command: "watchdeck trust", description: "Trust this repository, with all its worktrees" },
    { command: "watchdeck trust --all", description: "Trust every repository" },
  ]),
  Command.withSubcommands([list, remove]),
)

export const commands = [trust] as const
