/** With `set -x`, the shell prints every assignment and expanded word, even if the command itself prints nothing. */
import * as Xtrace from "../../shell/bash/Xtrace.ts"
import * as Command from "../../shell/Command.ts"
import * as CommandLine from "../../shell/CommandLine.ts"
import * as MachineFacts from "../../shell/MachineFacts.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import type { Hit, Scene } from "../Rule.ts"
import * as SecretName from "./SecretName.ts"
import * as ShownFiles from "./ShownFiles.ts"

const MAX_COMMANDS = 200
const MAX_SCRIPT_LENGTH = 64 * 1024

/** The file that a command runs or sources with tracing on. */
const tracedFile = ({ program, args, isTraced }: Command.Command): Word.Word | undefined => {
  if (program === "source" || program === ".") return isTraced ? args[0] : undefined
  if (!Names.has("sh bash zsh dash ksh", program) || !Xtrace.switchedBy(args)) return undefined
  const given = Options.leading(args, "-o -O")
  return Options.has(given, "-c -n") ? undefined : given.operands[0]
}

const secretFile = (command: Command.Command, scene: Scene): Word.Word | undefined => {
  const file = tracedFile(command)
  if (file === undefined || ShownFiles.kindOf(file, command, scene) === undefined) return undefined
  // Scripts often source a file only if it is there, so a missing file does not count in one.
  const path = command.script && Command.pathOf(file, command.folder)
  return path !== undefined && scene.facts.kind(path)._tag === "Absent" ? undefined : file
}

/** For a script that the reader could not follow, as when a part of it does not parse. */
const sourcedByScript = (command: Command.Command, scene: Scene): Word.Word | undefined => {
  const { facts, commands } = scene
  const script = command.place === "local" && commands.length <= MAX_COMMANDS ? tracedFile(command) : undefined
  const path = script && Command.pathOf(script, command.folder)
  const text = path && !commands.some((other) => other.script?.path === path) && facts.file(path).value
  if (!text || text.length > MAX_SCRIPT_LENGTH) return undefined
  const surroundings = { ...scene, cwd: command.folder ?? scene.cwd, facts: MachineFacts.none }
  return CommandLine.read("bash", `set -x\n${text}`, surroundings, () => false)
    .commands.flatMap((inner) => {
      const file = secretFile(inner, scene)
      const place = file && Command.pathOf(file, inner.folder)
      return file === undefined || (place !== undefined && facts.kind(place)._tag === "Absent") ? [] : file
    })
    .at(0)
}

export const showsSecret = (command: Command.Command, scene: Scene): Hit | false => {
  const variable = command.isTraced && Word.join(command.args).variables.find(SecretName.isSecretToPrint)
  const secret = variable ? `$${variable}` : (secretFile(command, scene) ?? sourcedByScript(command, scene))?.text
  return secret !== undefined && { words: [command.name.text, secret].filter(Boolean) }
}
