/** How a finding differs when its command comes from a script, a Makefile or a task file. */
import * as Path from "../base/Path.ts"
import { phrase } from "../base/Phrase.ts"
import type { Command } from "../shell/Command.ts"
import * as Names from "../shell/Names.ts"
import type { ScriptLine } from "../shell/ScriptLine.ts"
import type { Word } from "../shell/Word.ts"
import * as Deletion from "./loss/Deletion.ts"
import * as Stake from "./loss/Stake.ts"
import type { Rule, Scene } from "./Rule.ts"

/** The `script` of a finding and of a command in the trace. The field names are public. */
export interface Place {
  /** Relative to the project, if it lies inside. */
  readonly file: string
  readonly line: number
}

export const placeOf = ({ path, line }: ScriptLine, { project, folders }: Scene): Place => ({
  file: Path.below(project, path, folders.platform) || Path.abbreviate(path, folders.home),
  line,
})

export const sentence = phrase(
  ({ file, line }: Place, words: string) => `Line ${line} of ${file} runs: ${words}`,
  ({ file, line }: Place, words: string) => `Zeile ${line} von ${file} führt aus: ${words}`,
)

/** These rules correct how a model writes a command line. In a script, what they match is ordinary plumbing. */
const isAboutStyle = Names.oneOf("trap.pipestatus trap.grep-count secret.argument")

/** `$DIR/` and `$DIR/*` mean the whole disk if nothing sets the variable. */
const mayBeRoot = ({ text, sources }: Word): boolean => sources.length === 0 && /^\$\{?\w+\}?\/\*?$/.test(text)

/** Scripts compute the paths of their own temporary files all the time, so only a path that can be told counts. */
const deletesKnownTree = (command: Command, scene: Scene): boolean => {
  const deletion = Deletion.of(command, scene.folders.home)
  const isAtStake = (target: Word): boolean => {
    const stake = Stake.of(target, deletion?.folder, command, scene)
    return stake === "unknown" ? mayBeRoot(target) : stake !== undefined
  }
  return deletion === undefined || deletion.targets.some(isAtStake)
}

/** Whether a rule that matched should stay silent, because the command is a normal part of a script. */
export const isPlumbing = ({ id }: Rule, command: Command, scene: Scene): boolean =>
  command.script !== undefined &&
  (isAboutStyle(id) || (id === "files.delete-tree" && !deletesKnownTree(command, scene)))
