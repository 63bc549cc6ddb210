/** The repositories in which the owner lets routine steps run unasked. docs/trust.md says which steps those are. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as GitFiles from "../../base/GitFiles.ts"
import * as Path from "../../base/Path.ts"
import * as Stored from "../../base/Stored.ts"
import type { Command } from "../../shell/Command.ts"
import type { Surroundings } from "../../shell/Reader.ts"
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

/** The commands that start before this one, if the line is short enough to be trusted. */
export const stepsBefore = (command: Command, { commands }: Scene): ReadonlyArray<Command> | undefined =>
  commands.length > MAX_COMMANDS ? undefined : commands.slice(0, commands.indexOf(command))
