/** The repositories in which the owner lets routine steps run unasked. docs/trust.md says which steps those are. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as GitFiles from "../../base/GitFiles.ts"
import * as Path from "../../base/Path.ts"
import * as Stored from "../../base/Stored.ts"
import type { Command } from "../../shell/Command.ts"
import type { Surroundings } from "../../shell/Reader.ts"
import * as ScriptFile from "../../shell/scripts/ScriptFile.ts"
import * as Scripts from "../../shell/scripts/Scripts.ts"
import * as Location from "../Location.ts"
import type { Hit, Scene } from "../Rule.ts"

/** Below the state folder. It is not a setting, so that neither `.watchdeck.json` nor a variable can add to it. */
export const FILE = "trust.json"

export interface Trust {
  readonly all: boolean
  /** The real path of each repository's main working copy, or of a bare repository. */
  readonly repositories: ReadonlyArray<string>
}

export const none: Trust = { all: false, repositories: [] }

export const decode = (text: string): Result.Result<Trust, Stored.Unreadable> =>
  Stored.decode(Schema.Struct({ all: Schema.Boolean, repositories: Schema.Array(Schema.String) }), text)

export const add = (trust: Trust, repository: string): Trust => ({
  ...trust,
  repositories: [...new Set([...trust.repositories, repository])],
})

export const remove = (trust: Trust, repository: string): Trust => ({
  ...trust,
  repositories: trust.repositories.filter((other) => other !== repository),
})

/** All worktrees of a repository give the same answer. */
export const repositoryAt = (folder: string, surroundings: Surroundings): string | undefined => {
  const shared = surroundings.facts.git(folder, "rev-parse", "--path-format=absolute", "--git-common-dir").value
  if (shared === undefined) return undefined
  const real = Location.real(shared.trim(), surroundings)
  return GitFiles.mainWorktree(real) ?? real
}

/** A repository can set XDG_STATE_HOME for its sessions, and so point to a file that it has brought along. */
export const comesFromRepository = (surroundings: Surroundings): boolean => {
  const { folders, facts, project } = surroundings
  const file = Location.real(`${folders.state}/${FILE}`, surroundings)
  const isInProject = (path: string): boolean =>
    Path.below(Location.real(project, surroundings), path, folders.platform) !== undefined
  if (isInProject(file) && !isInProject(Location.real(folders.home, surroundings))) return true
  return facts.git(Path.parent(file), "ls-files", "--error-unmatch", "--", Path.name(file))._tag !== "Absent"
}

const inForce = (surroundings: Surroundings): Trust => {
  const text = surroundings.facts.file(`${surroundings.folders.state}/${FILE}`).value
  return text === undefined || comesFromRepository(surroundings) ? none : Result.getOrElse(decode(text), () => none)
}

/** What trust adds to the hit for a step that has been measured to be routine. */
export const forRoutineStep = (folder: string, surroundings: Surroundings): Hit => {
  const { all, repositories } = inForce(surroundings)
  if (all) return { waiver: "trusted" }
  const repository = repositoryAt(folder, surroundings)
  if (repository === undefined) return {}
  return repositories.includes(repository) ? { waiver: "trusted" } : { needsTrustIn: repository }
}

/** A longer line is not routine, and following it would take too long. */
const MAX_COMMANDS = 500

const mayChange = ({ program, args, writes, isWrapper }: Command): Command["args"] =>
  isWrapper || program === "chmod" || ScriptFile.isShell(program) ? writes : [...args, ...writes]

/** A script is read whole or not at all. A task file may have steps that the gate does not see. */
const isReadWhole = (command: Command, index: number, commands: ReadonlyArray<Command>): boolean => {
  const first = commands[index + 1]
  // `bash x.sh` is followed by `x.sh`, and then by the commands in it.
  if (ScriptFile.isShell(command.program) && first?.startsScript && first.via.length > command.via.length)
    return isReadWhole(first, index + 1, commands)
  if (!command.startsScript || Scripts.isRunner(command.program) || first?.script === undefined) return false
  const { path } = first.script
  const replacesIt = (step: Command): boolean => mayChange(step).some(({ text }) => Path.name(text) === Path.name(path))
  const isInside = first.via.length > command.via.length && path !== command.script?.path
  return isInside && !commands.slice(0, index).some(replacesIt)
}

/**
 * The commands that start before this one, if the line is short enough to be trusted. A script that has been read
 * counts as a wrapper, since its own commands follow it.
 */
export const stepsBefore = (command: Command, { commands }: Scene): ReadonlyArray<Command> | undefined => {
  if (commands.length > MAX_COMMANDS) return undefined
  return commands
    .slice(0, commands.indexOf(command))
    .map((step, index) => (isReadWhole(step, index, commands) ? { ...step, isWrapper: true } : step))
}
