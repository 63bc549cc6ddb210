import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as MemorySettings from "../domain/memory/MemorySettings.ts"
import * as MemoryView from "../domain/memory/MemoryView.ts"
import * as MemoryStatus from "../programs/memory/MemoryStatus.ts"
import * as Sync from "../programs/memory/Sync.ts"
import type { ByteFiles } from "../services/ByteFiles.ts"
import type { Core } from "../services/Core.ts"
import { Environment } from "../services/Environment.ts"
import * as NodeByteFiles from "../services/node/ByteFiles.ts"
import * as Settings from "../services/Settings.ts"
import { json } from "./Flags.ts"
import * as Output from "./Output.ts"

const show = Effect.fnUntraced(function* <A, E>(
  program: Effect.Effect<A, E, Core | ByteFiles>,
  view: (result: A, home: string, now: number) => string,
  isJson: boolean,
) {
  const result = yield* Effect.provide(program, NodeByteFiles.layer)
  if (isJson) return yield* Output.printJson(result)
  yield* Output.print(view(result, (yield* Environment).folders.home, yield* Clock.currentTimeMillis))
})

const url = Argument.String("url").pipe(Argument.withDescription("A private git repository: a URL or a path"))

const init = Command.make(
  "init",
  { url, json },
  Effect.fnUntraced(function* (options) {
    const address = options.url.trim()
    if (address === "") return yield* Output.usage("The URL is empty. Give the address of a private git repository.")
    yield* show(Sync.init(address), MemoryView.outcome, options.json)
    if (!options.json) yield* Output.print(`\n${MemoryView.linked(yield* Settings.get(MemorySettings.autoSync))}`)
  }),
).pipe(
  Command.withDescription("Link this machine to a private git repository and sync once. Deletes nothing"),
  Command.withExamples([
    { command: "watchdeck memory init git@github.com:me/claude-memory.git", description: "Run it on each machine" },
  ]),
)

const sync = Command.make("sync", { json }, ({ json }) => show(Sync.sync, MemoryView.outcome, json)).pipe(
  Command.withDescription("Exchange additions, changes and deletions with the repository now"),
  Command.withExamples([{ command: "watchdeck memory sync", description: "Before you leave for another machine" }]),
)

const status = Command.make("status", { json }, ({ json }) => show(MemoryStatus.full, MemoryView.status, json)).pipe(
  Command.withDescription("Show the last sync, the projects, held-back files and conflicts. Uses no network"),
  Command.withExamples([{ command: "watchdeck memory status --json", description: "For scripts" }]),
)

const memory = Command.make("memory").pipe(
  Command.withDescription("Keep Claude Code's project memory the same on all your machines"),
  Command.withExamples([
    { command: "watchdeck memory init git@github.com:me/claude-memory.git", description: "Set it up" },
    { command: "watchdeck memory status", description: "Show the state of the sync" },
  ]),
  Command.withSubcommands([init, sync, status]),
)

export const commands = [memory] as const
