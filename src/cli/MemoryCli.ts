import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Backup from "../domain/memory/Backup.ts"
import * as MemorySettings from "../domain/memory/MemorySettings.ts"
import * as MemoryView from "../domain/memory/MemoryView.ts"
import * as MemoryStatus from "../programs/memory/MemoryStatus.ts"
import * as RestoreBackup from "../programs/memory/RestoreBackup.ts"
import * as SavedVersions from "../programs/memory/SavedVersions.ts"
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

const optional = (name: string, about: string) =>
  Argument.String(name).pipe(Argument.withDescription(about), Argument.optional, Argument.map(Option.getOrUndefined))

const verdict = Argument.Literals("verdict", ["accept", "reject"]).pipe(
  Argument.withDescription("accept deletes the files on the other side too, and reject brings them back"),
)

const deletion = Command.make(
  "deletion",
  { verdict, project: optional("project", "Its name in `memory status`. Without it, all projects"), json },
  (options) => show(Sync.decideDeletion(options.verdict, options.project), MemoryView.outcome, options.json),
).pipe(
  Command.withDescription("Decide on a held-back deletion of most of a project's files, and sync"),
  Command.withExamples([{ command: "watchdeck memory deletion reject", description: "Bring the files back" }]),
)

const TARGET = "A project, PROJECT/FILE, or a file's name alone"

const backups = Command.make("backups", { target: optional("target", TARGET), json }, ({ target, json }) => {
  const isWanted = (backup: Backup.Backup): boolean => target === undefined || Backup.matches(target, backup)
  const wanted = Effect.map(SavedVersions.backups, (all) => all.filter(isWanted))
  return show(wanted, MemoryView.backups, json)
}).pipe(
  Command.withDescription("List the versions of files that a sync deleted or replaced"),
  Command.withExamples([{ command: "watchdeck memory backups MEMORY.md", description: "Only those of one file" }]),
)

const restore = Command.make(
  "restore",
  {
    target: Argument.String("target").pipe(Argument.withDescription(TARGET)),
    version: optional("version", "From `memory backups`. Without it, the newest that differs from the file"),
    json,
  },
  ({ target, version, json }) => show(RestoreBackup.restore(target, version), MemoryView.restored, json),
).pipe(
  Command.withDescription("Restore a file that a sync deleted or replaced, or all missing files of a project"),
  Command.withExamples([
    { command: "watchdeck memory restore github.com+acme+app/MEMORY.md", description: "Undo its last replacement" },
    { command: "watchdeck memory restore github.com+acme+app", description: "Bring back its deleted files" },
  ]),
)

const memory = Command.make("memory").pipe(
  Command.withDescription("Keep Claude Code's project memory the same on all your machines"),
  Command.withExamples([
    { command: "watchdeck memory init git@github.com:me/claude-memory.git", description: "Set it up" },
    { command: "watchdeck memory status", description: "Show the state of the sync" },
  ]),
  Command.withSubcommands([init, sync, status, deletion, backups, restore]),
)

export const commands = [memory] as const
