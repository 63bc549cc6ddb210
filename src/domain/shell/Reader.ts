/** What the Bash and PowerShell readers share. CommandLine.ts implements `Reader`. */
import type { Folders, Variables } from "../base/System.ts"
import type { Command } from "./Command.ts"
import type { MachineFacts } from "./MachineFacts.ts"
import type { ScriptLine } from "./ScriptLine.ts"
import type { ShellState } from "./ShellState.ts"
import type { Word } from "./Word.ts"

export type Dialect = "bash" | "powershell"

export interface Surroundings {
  /** Where the call starts. */
  readonly cwd: string
  /** Where the session started. */
  readonly project: string
  readonly folders: Folders
  readonly variables: Variables
  readonly facts: MachineFacts
}

export type Problem =
  | { readonly _tag: "Syntax"; readonly message: string }
  | { readonly _tag: "TooLarge" }
  | { readonly _tag: "TooDeep" }

/** The context that the surrounding syntax gives a command. */
export interface Frame extends Pick<
  Command,
  "input" | "output" | "writes" | "place" | "via" | "afterFailureOf" | "script"
> {
  readonly scope: ShellState
  readonly afterSuccessOf?: Command["afterSuccessOf"]
  readonly host?: Command["host"]
  /** The text may not be shell code at all, so syntax errors in it are ignored. */
  readonly isGuess: boolean
  /** How many times the enclosing loops cause this code to be read. */
  readonly rounds: number
  /** It is in a loop that is read only once, so its variables may have other values in later rounds. */
  readonly isRepeated?: boolean
  /** Its output is added to the end of a file. */
  readonly isAppending?: boolean
}

/** The commands whose standard output is the output of a piece of syntax. */
export type Writers = ReadonlyArray<Command>

export interface Reader {
  readonly surroundings: Surroundings
  /** Tells whether a program has rules of its own, so that it is worth finding behind an unknown wrapper. */
  readonly isWatched: (program: string) => boolean
  /** Records a command, and whatever it starts in turn. A command without a name begins with an empty word. */
  readonly run: (words: ReadonlyArray<Word>, frame: Frame) => Writers
  /** `origin` is where the text begins, if it comes from a file. */
  readonly script: (dialect: Dialect, source: string, frame: Frame, origin?: ScriptLine) => Writers
  /** Tells whether a variable's name says that it holds a secret. Its value is then not taken from a file. */
  readonly isSecret: (variable: string) => boolean
  /** Reads one nesting level deeper. Beyond the limit it records a problem and returns nothing. */
  readonly nested: <A>(read: () => ReadonlyArray<A>) => ReadonlyArray<A>
  /** Subtracts from the budget for the line. Once that is used up, it records a problem and returns false. */
  readonly afford: (cost: number) => boolean
  readonly report: (problem: Problem, frame: Frame) => void
  /** Defines a function or an alias, whose body is read at each call. */
  readonly define: (name: string, body: (frame: Frame) => Writers) => void
  /** Notes the text of a file that the line itself writes, in case it goes on to run it. */
  readonly remember: (path: string, text: Word) => void
}
