/** A rule consists of command patterns, an optional further test, and the message to show. */
import type { Phrase } from "../base/Phrase.ts"
import type { Command } from "../shell/Command.ts"
import type { Surroundings } from "../shell/Reader.ts"
import type { Waiver } from "./Finding.ts"
import type { Flow } from "./Flow.ts"
import type { Class } from "./Profile.ts"

export interface Advice {
  readonly reason: string
  /** Text in backticks is a command. A test checks that it passes the gate. */
  readonly replacement: string
}

/** An entry of a setting, and the file that it comes from. */
export interface Sourced<A = string> {
  readonly value: A
  readonly origin: string
}

/** What a rule may look at besides the command itself. */
export interface Scene extends Surroundings {
  /** All commands of the line, in order. */
  readonly commands: ReadonlyArray<Command>
  readonly flow: Flow
  /** Whether the gate knows this program. */
  readonly isWatched: (program: string) => boolean
  /** Branch patterns that are protected in addition to main, master and the remote's default branch. */
  readonly protectedBranches: ReadonlyArray<Sourced>
  /** The real paths of the files that other sessions have edited. */
  readonly peerEdits?: ReadonlySet<string>
}

export interface Hit {
  /** The words to show. The default is the whole command. */
  readonly words?: ReadonlyArray<string>
  /** A sentence that follows the reason. */
  readonly detail?: Phrase
  readonly waiver?: Waiver
  /** Advice about this very call, in place of the rule's. */
  readonly advice?: Phrase<Advice>
  readonly clause?: Phrase
  readonly needsTrustIn?: string
}

export type Condition = (command: Command, scene: Scene) => Hit | boolean

/** An example is a Bash line, or another tool's name with its command or path. */
export type Example = string | readonly [tool: string, command: string]

export interface PatternEntry {
  /** In the notation of CommandPattern.ts. */
  readonly pattern: string
  /** A call that this pattern matches, and on which the rule fires. */
  readonly matches: Example
  /** A call that only the pattern's `!word` keeps from matching. Required if the pattern has one. */
  readonly ignores?: Example
}

export interface Rule {
  /** Users name it in their settings, so it never changes. */
  readonly id: string
  readonly class: Class
  /** Takes the place of the action that the profile has for the class. */
  readonly action?: "ask"
  readonly kind: string
  readonly advice: Phrase<Advice>
  /**
   * `*` is every command, even one without a name. A user's rule has a string with one pattern per line, and the
   * bundler turns a list of entries into such a string too.
   */
  readonly commands: ReadonlyArray<PatternEntry> | string
  /** A further test for the commands that a pattern matches. */
  readonly when?: Condition
  /** The file that defines a user's rule. */
  readonly origin?: string
  /** For the tests and the rules page. The bundler drops this property from the files in rules/. */
  readonly docs?: {
    readonly about: string
    /** Judged in a clean project on `feat/x` that holds `.env`, `.env.example`, `src/`, `dist/` and `node_modules/`. */
    readonly matches: ReadonlyArray<Example>
    readonly ignores: ReadonlyArray<Example>
  }
}

/** The rule's patterns, one per line. */
export const patternsOf = ({ commands }: Rule): string =>
  typeof commands === "string" ? commands : commands.map(({ pattern }) => pattern).join("\n")
