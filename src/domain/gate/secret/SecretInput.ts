/** Reads the secret file or the environment that a command would print, so that its filters can be tried on it. */
import * as Path from "../../base/Path.ts"
import * as Command from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Word from "../../shell/Word.ts"
import type { Scene } from "../Rule.ts"
import * as FilteredOutput from "./FilteredOutput.ts"
import * as Printer from "./Printer.ts"
import * as SecretFile from "./SecretFile.ts"
import * as SecretLines from "./SecretLines.ts"
import * as SecretName from "./SecretName.ts"

type Input = FilteredOutput.Input

const MAX_FILE_LENGTH = 256 * 1024

const together = (inputs: ReadonlyArray<Input>): Input =>
  inputs.every((input) => input._tag === "Known")
    ? FilteredOutput.known(inputs.flatMap(({ lines }) => lines))
    : FilteredOutput.UNKNOWN

const isReadOnly = Names.oneOf("ls test [ wc stat file source . echo git")

/** Whether an earlier command on the line may write the file, so that its present content says nothing. */
const mayChange = (path: string, command: Command.Command, { flow }: Scene): boolean =>
  flow.before(command).some((earlier) => {
    const isReader = earlier.isWrapper || isReadOnly(earlier.program) || (Printer.of(earlier)?.files.length ?? 0) > 0
    const targets = isReader && earlier.program !== "cp" ? earlier.writes : [...earlier.writes, ...earlier.args]
    return targets.some((word) => Command.pathOf(word, earlier.folder) === path)
  })

const ofPath = (path: string, command: Command.Command, scene: Scene): Input => {
  if (mayChange(path, command, scene) || path.startsWith("/proc/")) return FilteredOutput.UNKNOWN
  const [kind, text] = [scene.facts.kind(path), scene.facts.file(path).value]
  if (kind._tag === "Absent") return FilteredOutput.known([])
  if (text === undefined || text.length > MAX_FILE_LENGTH) return FilteredOutput.UNKNOWN
  return FilteredOutput.known(SecretLines.ofFile(text))
}

export const ofFile = (file: Word.Word, command: Command.Command, scene: Scene): Input => {
  const path = Command.pathOf(file, command.folder)
  // Git prints a stored version, and not the file on disk.
  if (path === undefined || command.place !== "local" || command.program === "git") return FilteredOutput.UNKNOWN
  if (!file.isPattern) return ofPath(path, command, scene)
  const folder = Path.join(path, "..")
  const names = /[*?[]/.test(folder) ? undefined : scene.facts.list(folder).value
  const glob = Path.name(path).replace(/\?|\[[^\]]*\]/g, "*")
  const paths = names?.filter((name) => Names.fits(glob, name)).map((name) => Path.join(folder, name))
  const secret = paths?.filter((one) => SecretFile.kindOf(one, scene.folders.home) !== undefined)
  return secret ? together(secret.map((one) => ofPath(one, command, scene))) : FilteredOutput.UNKNOWN
}

/** Wrappers that add variables from a source that the gate does not read. */
export const addsVariables: (program: string) => boolean = Names.oneOf(
  "dotenv dotenvx env-cmd direnv mise op doppler infisical aws-vault chamber sops railway heroku",
)

/** The variables that an earlier command on the line loads from an env file. */
const loadedBy = (earlier: Command.Command, scene: Scene): ReadonlyArray<Input> => {
  const [file] = Names.has("source .", earlier.program) ? earlier.args : []
  return file && SecretFile.kindOf(file.text, scene.folders.home) === "env" ? [ofFile(file, earlier, scene)] : []
}

const ofAssignment = ([name, value]: readonly [string, Word.Word | undefined]): Input => {
  const isRead = value?.sources.some(({ program }) => Printer.isPrinter(program) || SecretName.isSecretToPrint(name))
  return isRead ? FilteredOutput.UNKNOWN : FilteredOutput.known(SecretLines.ofVariable(name, value?.text ?? ""))
}

/** The session's variables, and those that the line sets or loads. */
export const ofEnvironment = (command: Command.Command, scene: Scene): Input => {
  if (command.place !== "local" || command.via.some(addsVariables)) return FilteredOutput.UNKNOWN
  const inherited = Object.entries(scene.variables).filter(([name]) => !command.environment.has(name))
  return together([
    FilteredOutput.known(inherited.flatMap(([name, value = ""]) => SecretLines.ofVariable(name, value))),
    ...[...command.environment].map(ofAssignment),
    ...scene.flow.before(command).flatMap((earlier) => loadedBy(earlier, scene)),
  ])
}
