/** Repositories that a line or a session has made under the temporary folder. They hold nothing of the owner's. */
import * as Schema from "effect/Schema"
import * as Path from "../../base/Path.ts"
import * as SessionDocument from "../../sessions/SessionDocument.ts"
import type { Command } from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as Location from "../Location.ts"
import type { Scene } from "../Rule.ts"
import * as Deletion from "./Deletion.ts"
import * as Detour from "./Detour.ts"
import * as Disk from "./Disk.ts"
import * as GitChanges from "./GitChanges.ts"
import * as GitRisk from "./GitRisk.ts"
import * as Stake from "./Stake.ts"

export const document: SessionDocument.SessionDocument<{ readonly roots: ReadonlyArray<string> }> =
  SessionDocument.make("scratch", Schema.Struct({ roots: Schema.Array(Schema.String) }))

const MAX_COMMANDS = 200

export interface Made {
  readonly root: string
  /** The position of the command that makes it. */
  readonly index: number
}

/** The folder that `git init` or `git clone` is given. For `git init` alone there is none. */
const folderNamed = (git: GitCommand.Invocation): Word.Word | undefined => {
  const [first, second] = GitChanges.options(git).operands
  if (git.subcommand === "init" || first === undefined) return first
  return (
    second ?? {
      ...first,
      text:
        first.text
          .replace(/(\/?\.git)?\/*$/, "")
          .split(/[/:]/)
          .at(-1) ?? "",
    }
  )
}

const pathsIn = (commands: ReadonlyArray<Command>, programs: string, scene: Scene): ReadonlyArray<string> =>
  commands
    .filter(({ program }) => Names.has(programs, program))
    .flatMap(({ args, folder }) => args.flatMap((word) => Location.of(word, folder, scene) ?? []))

const isInTemporary = (path: string, scene: Scene): boolean => {
  const folder = Stake.temporaryRoot(path, scene)
  return folder !== undefined && !Path.isSame(folder, path, scene.folders.platform)
}

const rootMadeBy = (command: Command, earlier: ReadonlyArray<Command>, scene: Scene): string | undefined => {
  const git = GitCommand.invocation(command)
  const named = folderNamed(git)
  const written = Location.of(named ?? Word.literal("."), git.folder, scene)
  // A link that the line makes could lead anywhere.
  if (written === undefined || named?.isPattern || earlier.some(({ program }) => program === "ln")) return undefined
  if (
    GitRisk.isRedirected(command, scene) ||
    Options.has(GitChanges.options(git), "--separate-git-dir --bare --mirror")
  )
    return undefined
  if (!isInTemporary(written, scene)) return undefined
  const root = Location.real(written, scene)
  const isInProject = Location.both(scene.project, scene).some(
    (one) => Path.isWithin(one, root) || Path.isWithin(root, one),
  )
  if (isInProject || !isInTemporary(root, scene)) return undefined
  const isCleared = earlier.some((one) => {
    const deletion = Deletion.of(one, scene.folders.home)
    return deletion?.isRecursive && deletion.targets.some((word) => Location.of(word, one.folder, scene) === written)
  })
  // If `cd` fails because the folder is missing, the line goes on in the project.
  const isEntered =
    named !== undefined ||
    written.startsWith(Detour.NEW_FOLDER) ||
    pathsIn(earlier, "mkdir new-item", scene).some((path) => Path.isWithin(written, path)) ||
    (!isCleared && scene.facts.kind(root).value === "dir")
  return isEntered && (isCleared || scene.facts.kind(`${root}/.git`)._tag === "Absent") ? root : undefined
}

export const madeBy = (scene: Scene): ReadonlyArray<Made> =>
  scene.commands.slice(0, MAX_COMMANDS).flatMap((command, index) => {
    const makes = command.program === "git" && Names.has("init clone", GitCommand.invocation(command).subcommand)
    const isSure = command.place === "local" && command.afterFailureOf.length === 0
    const root = makes && isSure ? rootMadeBy(command, scene.commands.slice(0, index), scene) : undefined
    return root === undefined ? [] : [{ root, index }]
  })

/** Those that a later call can find. The name that `mktemp` will choose is not known. */
export const lasting = (made: ReadonlyArray<Made>): ReadonlyArray<string> =>
  made.map(({ root }) => root).filter((root) => !root.includes(Path.name(Detour.NEW_FOLDER)))

/** If `git init` or `git clone` may have failed, a later command could reach a repository further up. */
const rootsBefore = (command: Command, made: ReadonlyArray<Made>, scene: Scene): ReadonlyArray<string> =>
  made
    .filter(({ index }) => index < scene.commands.indexOf(command))
    .filter(
      ({ root, index }) =>
        command.afterSuccessOf?.some((step) => step === scene.commands[index]) ||
        Disk.rootOf(Path.parent(root), scene)._tag === "Absent",
    )
    .map(({ root }) => root)

/** Whether a git command works in a repository that the line has made before it, or in one of the session's. */
export const holds = (
  command: Command,
  made: ReadonlyArray<Made>,
  ofSession: ReadonlyArray<string>,
  scene: Scene,
): boolean => {
  const { folder } = GitCommand.invocation(command)
  if (command.program !== "git" || folder === undefined || made.length + ofSession.length === 0) return false
  if (GitRisk.isRedirected(command, scene) || Detour.of(command, scene) !== undefined) return false
  const real = Location.real(folder, scene)
  const current = Disk.rootOf(real, scene)
  if (current._tag === "Unknown") return false
  const isMade = () => pathsIn(scene.commands.slice(0, MAX_COMMANDS), "mkdir new-item", scene).includes(folder)
  // A repository that already lies inside the new one is not new.
  const isNew = (root: string): boolean =>
    (root === real || (Path.isWithin(root, real) && isMade())) && (current.value?.length ?? 0) <= root.length
  // A `.git` that is a file or a link belongs to a repository elsewhere.
  const isOwn = (root: string): boolean =>
    root === current.value && scene.facts.kind(`${root}/.git`).value === "dir" && scene.facts.kind(real).value === "dir"
  return rootsBefore(command, made, scene).some(isNew) || ofSession.some(isOwn)
}
