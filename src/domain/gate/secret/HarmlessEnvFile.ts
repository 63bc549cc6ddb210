/** Recognises an env file from which a command cannot print a secret. */
import * as Command from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as KnownOutput from "../../shell/KnownOutput.ts"
import * as Names from "../../shell/Names.ts"
import * as Word from "../../shell/Word.ts"
import * as CommandPattern from "../CommandPattern.ts"
import type { Scene } from "../Rule.ts"
import * as SecretLines from "./SecretLines.ts"

const MAX_FILE_LENGTH = 64 * 1024
/** In a longer line, every env file counts as secret. */
const MAX_COMMANDS = 50

const changesNoContent = Names.oneOf(
  "cd pushd popd mkdir mktemp touch ls pwd test [ true wc echo printf cat head tail grep tee",
)
const onlyLooks = CommandPattern.anyOf("git status|diff|log|show|init !--output")

/** Whether all that a step may write into a file is spelled out on the line, where the model has seen it anyway. */
const writesOnlyKnownText = (step: Command.Command): boolean => {
  if (step.isWrapper) return true
  if (step.program !== "" && !changesNoContent(step.program) && !onlyLooks(step)) return false
  const writes = step.program === "tee" || step.writes.some(({ text }) => text !== "/dev/null")
  const text = writes ? KnownOutput.by([step]) : Word.literal("")
  return text !== undefined && text.isKnown && text.sources.length === 0
}

const holdsOnlySettings = (text: string): boolean => {
  const lines = text.length > MAX_FILE_LENGTH ? [] : SecretLines.ofFile(text)
  return (
    lines.some(({ kind }) => kind === "Assignment") &&
    !lines.some((line) => SecretLines.isSecret(line) || SecretLines.holdsSecret(line.text) || /:\S*@/.test(line.text))
  )
}

/** `git diff` and `git log` print nothing of a file that git has never had. */
const isUnknownToGit = (file: Word.Word, command: Command.Command, { facts }: Scene): boolean => {
  const { subcommand, args, folder, globals } = GitCommand.invocation(command)
  // With a path outside the repository, `git diff` compares the files on disk.
  const mayReadDisk = args.some(({ text, isKnown }) => !isKnown || /^(--no-i|[/~]|\w:)|(^|\/)\.\.\//.test(text))
  const isPlain = Names.has("diff log", subcommand) && globals.options.every(({ name }) => name !== "--git-dir")
  if (folder === undefined || !isPlain || mayReadDisk || !args.some(({ text }) => text === file.text)) return false
  return (
    facts.git(folder, "ls-files", "--", file.text).value === "" &&
    facts.git(folder, "rev-list", "-1", "--all", "--reflog", "--full-history", "--", file.text).value === ""
  )
}

export const is = (file: Word.Word, command: Command.Command, scene: Scene): boolean => {
  const path = file.isPattern ? undefined : Command.pathOf(file, command.folder)
  if (path === undefined || command.place !== "local" || command.via.includes("loop")) return false
  const earlier = scene.flow.before(command)
  if (scene.commands.length > MAX_COMMANDS || !earlier.every(writesOnlyKnownText)) return false
  if (command.program === "git") return isUnknownToGit(file, command, scene)
  const isWritten = earlier.some(({ program, args, writes, folder }) =>
    (program === "tee" ? args : writes).some((word) => Command.pathOf(word, folder) === path),
  )
  // The line may only append, so what the file holds now counts too.
  const now = scene.facts.file(path)
  return now._tag === "Known" ? holdsOnlySettings(now.value) : now._tag === "Absent" && isWritten
}
