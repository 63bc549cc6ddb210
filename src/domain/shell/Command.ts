/**
 * One program that a line would start. Every reader produces these, and rules see nothing else.
 *
 * The PowerShell reader presents its commands like this:
 * - A cmdlet goes by its full name in lower case, never by an alias: `gc` and `cat` are `get-content`.
 * - A cmdlet's parameters are words of their own, spelled out in lower case: `-Rec` is `-recurse`, `-Path:x` is `-path`
 *   and `x`. A list `a,b` is two words. A native program's arguments stay as typed.
 * - Paths have forward slashes. The environment drive is the word `env:` or `env:NAME`.
 * - `$env:NAME` is an unknown word with `NAME` among its `variables`. An expression that stands as a statement or heads
 *   a pipeline is `write-output` of it; a condition is a command without a name.
 * - `$x = …` is a command without a name; the commands on its right have the output `passed`.
 */
import * as Path from "../base/Path.ts"
import type { External } from "../claude/ToolCall.ts"
import type { ScriptLine } from "./ScriptLine.ts"
import type { Word } from "./Word.ts"

export interface Input {
  /** The input text, if the line spells it out, as in a here-document or the output of `echo`. */
  readonly text?: Word | undefined
  /** The file behind `<`. */
  readonly file?: Word | undefined
  /** The absolute path of that file, if it is certain and on this machine. */
  readonly path?: string | undefined
  /** The commands that write into the pipe. */
  readonly from: ReadonlyArray<Command>
}

/** `passed` output goes into a pipe or a substitution. The receiver lists this command in `input.from` or `sources`. */
export type Output = "shown" | "passed" | "file"

export interface Target extends Word {
  /** The file is not emptied first, as with `>>`. */
  readonly keepsContent?: boolean
}

export type Place = "local" | "remote" | "container"

export interface Command {
  /** In lower case, without folder or `.exe`. Empty for assignments, conditions and lone redirections. */
  readonly program: string
  /** The program as it was written. */
  readonly name: Word
  readonly args: ReadonlyArray<Word>
  /** The variables that the line has set for it. A value of `undefined` means unset. */
  readonly environment: ReadonlyMap<string, Word | undefined>
  /** The absolute working folder, or `undefined` if uncertain. Folders from `mktemp` are assumed to be in `/tmp`. */
  readonly folder: string | undefined
  readonly place: Place
  /** For a remote command, the machine as the line names it, such as `deploy@web1`. */
  readonly host?: string | undefined
  readonly input: Input
  readonly output: Output
  /** The targets of redirections that write, `/dev/null` included. */
  readonly writes: ReadonlyArray<Target>
  /** The wrappers, functions, scripts and loops that lead to it, outermost first. */
  readonly via: ReadonlyArray<string>
  /** It starts other commands, which follow it in the list. */
  readonly isWrapper: boolean
  /** Where it is written, if it comes from a script, a Makefile or a task file. */
  readonly script?: ScriptLine | undefined
  /**
   * It starts code in a file, and the commands that could be read there follow it in the list. They may not be all
   * that it does, so this alone does not make it a wrapper.
   */
  readonly startsScript?: boolean
  /** Its shell prints it, expanded, before it runs, as after `set -x`. */
  readonly isTraced: boolean
  /** The commands to the left of the `||` before it. */
  readonly afterFailureOf: ReadonlyArray<Command>
  /** The git and `cd` commands that have certainly succeeded when this one runs, because `&&` leads from them to it. */
  readonly afterSuccessOf?: ReadonlyArray<Command> | undefined
  /** Set if this is no program, but stands for the call of an MCP or web tool. */
  readonly call?: External
}

export const programOf = (name: string): string =>
  name
    .slice(Math.max(name.lastIndexOf("/"), name.lastIndexOf("\\")) + 1)
    .toLowerCase()
    .replace(/\.(exe|cmd|bat)$/, "")

export const words = ({ name, args }: Command): ReadonlyArray<string> =>
  (name.text === "" ? args : [name, ...args]).map((word) => word.text)

/** The absolute path that a word names from `folder`, if both are certain. Wildcards stay in it. */
export const pathOf = (word: Word, folder: string | undefined): string | undefined => {
  if (!word.isKnown) return undefined
  return folder === undefined && !Path.isAbsolute(word.text) ? undefined : Path.resolve(folder ?? "/", word.text)
}
