/** A rule is data: the commands it is about, a closer test where a pattern cannot tell, and what to say. */
import type { Phrase } from "../base/Phrase.ts"
import type { Command } from "../shell/Command.ts"
import type { Surroundings } from "../shell/Reader.ts"
import type { Flow } from "./Flow.ts"
import type { Class } from "./Profile.ts"

export interface Advice {
  readonly reason: string
  /** Whatever stands in backticks is a command, and a test checks that it passes the gate. */
  readonly replacement: string
}

/** A setting's entry, and the file that it stands in. */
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
  /** Patterns, besides main, master and the remote's default branch. */
  readonly protectedBranches: ReadonlyArray<Sourced>
}

export interface Hit {
  /** By default, the whole command. */
  readonly words?: ReadonlyArray<string>
  /** A sentence that follows the reason. */
  readonly detail?: Phrase
}

/** An example is a Bash line, or another tool's name with its command or path. */
export type Example = string | readonly [tool: string, command: string]

export interface Rule {
  /** Users name it in their config, so it never changes. */
  readonly id: string
  readonly class: Class
  readonly kind: string
  readonly advice: Phrase<Advice>
  /** A table in the notation of Pattern.ts. `*` alone is every command, those without a name too. */
  readonly commands: string
  /** Asked only about commands that the table matches. */
  readonly when?: (command: Command, scene: Scene) => Hit | boolean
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
