/** Tells whether `claude -p` could find an API key, and bill it instead of the subscription. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Word from "../../shell/Word.ts"
import type { Hit, Scene } from "../Rule.ts"
import * as SecretInput from "../secret/SecretInput.ts"
import * as Trust from "./Trust.ts"

const KEY = "ANTHROPIC_API_KEY"

/** They load variables from a place that the gate does not read. */
const loadsVariables = ({ program, args }: Command): boolean =>
  Names.has("source . eval sudo su", program) ||
  SecretInput.addsVariables(program) ||
  (program === "export" && args.some((word) => Word.assignment(word) === undefined)) ||
  args.some(({ text }) => text.startsWith(`${KEY}=`) || text.startsWith("--env-file"))

const mayFindKey = (command: Command, scene: Scene): boolean =>
  command.place !== "local" ||
  command.environment.has(KEY) ||
  Boolean(scene.variables[KEY]) ||
  (Trust.stepsBefore(command, scene)?.some(loadsVariables) ?? true)

export const judge = (command: Command, scene: Scene): Hit | boolean => {
  const isUnset = command.environment.has(KEY) && command.environment.get(KEY) === undefined
  if (isUnset) return false
  return mayFindKey(command, scene) || Trust.forRoutineStep(scene.cwd, scene)
}
