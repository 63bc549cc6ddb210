/** Judges a `git add` of everything by the files that it would stage. */
import * as Path from "../../base/Path.ts"
import * as Text from "../../base/Text.ts"
import * as Command from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as Shield from "../../shield/Shield.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as Location from "../Location.ts"
import * as TrapMessages from "../messages/TrapMessages.ts"
import * as BeforePush from "../push/BeforePush.ts"
import * as Push from "../push/Push.ts"
import * as Step from "../push/Step.ts"
import type { Hit, Scene } from "../Rule.ts"
import * as SecretFile from "../secret/SecretFile.ts"
import * as Trust from "./Trust.ts"

const LARGE_BYTES = 5 * 1024 * 1024
/** Each file is measured, so the number is limited. */
const MAX_FILES = 200
/** Beyond this, the suggested command names folders where it can. */
const MAX_NAMED = 30

const EVERYTHING = /^(\.\/*|(\.\/)+\.?|:\/|(\.\/)?\*)$/

interface Change {
  /** From the folder that git runs in. */
  readonly name: string
  readonly concern: TrapMessages.Concern | undefined
}

const stagesEverything = (given: Options.Options, folder: string | undefined, { project }: Scene): boolean => {
  if (Options.hasAbbreviated(given, "-n --dry-run -p --patch")) return false
  if (given.operands.some(({ text }) => EVERYTHING.test(text) || text === folder)) return true
  if (!Options.hasAbbreviated(given, "-A --all --no-ignore-removal")) return false
  const limits = (word: Word.Word): boolean => {
    const path = Command.pathOf(word, folder ?? project)
    const isWide = /^:(?!\/\w)|^[*/]+$/.test(word.text)
    return path !== undefined && !isWide && ![folder ?? project, project].some((inner) => Path.isWithin(path, inner))
  }
  const included = given.operands.filter(({ text }) => !/^:([!^]|\(exclude)/.test(text))
  return included.length === 0 || !included.every(limits)
}

/** Whether the line itself makes the repository, in a temporary folder. */
const isScratch = (folder: string, earlier: ReadonlyArray<Command.Command>, scene: Scene): boolean =>
  earlier.some((command) => {
    const git = GitCommand.invocation(command)
    if (command.program !== "git" || git.subcommand !== "init") return false
    const [named] = Options.read(git.args, "-b --initial-branch --template").operands
    const root = named === undefined ? git.folder : Command.pathOf(named, git.folder)
    if (root === undefined || !Path.isWithin(root, folder)) return false
    const isBelow = (outer: string | undefined): boolean =>
      outer !== undefined && Path.below(outer, root, scene.folders.platform) !== undefined
    const isTemporary = isBelow("/tmp") || isBelow(Location.temporaryFolder("TMPDIR", scene))
    return isTemporary && scene.facts.kind(root)._tag === "Absent"
  })

const concernAbout = (name: string, folder: string, scene: Scene): Change["concern"] => {
  // Git lists a repository inside the working copy as a folder.
  if (name.endsWith("/")) return "repository"
  const path = Path.join(folder, name)
  if (scene.peerEdits?.has(path)) return "peer"
  const size = scene.facts.size(path)
  if (size._tag === "Absent") return undefined
  if (SecretFile.kindOf(path, scene.folders.home) !== undefined) return "secret"
  if (size._tag === "Unknown") return "unreadable"
  return size.value > LARGE_BYTES ? "large" : undefined
}

const changesIn = (folder: string, { operands }: Options.Options, scene: Scene): ReadonlyArray<Change> | undefined => {
  const paths = operands.length === 0 ? [":/"] : Word.texts(operands)
  const listing = scene.facts.git(folder, "ls-files", "-z", "-m", "-o", "--exclude-standard", "--", ...paths).value
  const names = [...new Set(listing?.split("\0").filter(Boolean))].toSorted()
  if (listing === undefined || names.length > MAX_FILES) return undefined
  const real = Location.real(folder, scene)
  return names.map((name) => ({ name, concern: concernAbout(name, real, scene) }))
}

const makesUnknownFiles = CommandPattern.anyOf(`dd|fallocate|truncate|mkfile|wget|tar|zip|unzip|ssh-keygen|scp|rsync
  curl -o|-O|--output|--remote-name; openssl -out|-keyout; * env pull`)

/** Whether a step may add a secret or large file, or change what git ignores, after the files have been listed. */
const outdatesListing = (step: Command.Command, folder: string, scene: Scene): boolean => {
  const isCopy = Names.has("cp mv ln install copy-item move-item", step.program)
  const isChange = isCopy || Names.has("tee touch rm sed set-content add-content out-file", step.program)
  const isSensitive = ({ text }: Word.Word): boolean =>
    /\.gitignore$|info\/exclude$/.test(text) || SecretFile.kindOf(text, scene.folders.home) !== undefined
  const isOutside = (word: Word.Word): boolean => !Path.isWithin(folder, Command.pathOf(word, step.folder) ?? "")
  return (
    makesUnknownFiles(step) ||
    [...step.writes, ...(isChange ? step.args : [])].some(isSensitive) ||
    (isCopy && Options.read(step.args).operands.slice(0, -1).some(isOutside))
  )
}

const quoted = (text: string): string => (/^[\w./@+,-]+$/.test(text) ? text : Text.quoteForShell(text))

const asPathspec = (name: string): string => (/^:|[*?\\]/.test(name) ? `:(literal)${name}` : name)

/** The command that stages the changes without a concern, if it is short enough to show. */
const commandFor = (changes: ReadonlyArray<Change>, { globals }: GitCommand.Invocation): string | undefined => {
  const fine = changes.filter(({ concern }) => concern === undefined).map(({ name }) => name)
  const topOf = (name: string): string => /^(\.\.\/)*[^/]+/.exec(name)?.[0] ?? name
  const mixed = new Set(changes.filter(({ concern }) => concern !== undefined).map(({ name }) => topOf(name)))
  const names =
    fine.length <= MAX_NAMED ? fine : [...new Set(fine.map((name) => (mixed.has(topOf(name)) ? name : topOf(name))))]
  const moves = Options.values(globals, "-C").flatMap(({ text }) => ["-C", text])
  const line = ["git", ...moves, "add", "--", ...names.map(asPathspec)].map(quoted).join(" ")
  const isShowable = names.length > 0 && names.length <= 2 * MAX_NAMED && Text.plain(line) === line
  return isShowable && Shield.find(line).length === 0 ? line : undefined
}

export const judge = (command: Command.Command, scene: Scene): Hit | boolean => {
  const git = GitCommand.invocation(command)
  const { folder } = git
  const given = Options.read(git.args)
  if (!Names.has("add stage", git.subcommand) || !stagesEverything(given, folder, scene)) return false
  const earlier = Trust.stepsBefore(command, scene)
  const isMeasurable =
    command.place === "local" &&
    given.operands.every(({ isKnown }) => isKnown) &&
    BeforePush.strangeGlobal(git) === undefined &&
    Step.strangeVariable(command) === undefined &&
    Push.redirectingVariable(scene) === undefined
  if (folder === undefined || earlier === undefined || !isMeasurable) return true
  if (isScratch(folder, earlier, scene)) return false
  const changes = changesIn(folder, given, scene)
  if (changes === undefined) return true
  const leftOut = changes.flatMap(({ name, concern }) => (concern === undefined ? [] : [{ name, concern }]))
  const isRoutine =
    leftOut.length === 0 &&
    !Options.hasAbbreviated(given, "-f --force") &&
    !earlier.some((step) => outdatesListing(step, folder, scene))
  return {
    advice: TrapMessages.addThese(commandFor(changes, git), leftOut),
    ...(isRoutine && Trust.forRoutineStep(folder, scene)),
  }
}
