/** Every built-in rule, and a quick way from a command to the rules that are about it. */
import type { Command } from "../shell/Command.ts"
import * as CommandPattern from "./CommandPattern.ts"
import type { Rule } from "./Rule.ts"
import * as Deploy from "./rules/Deploy.ts"
import * as DestructiveData from "./rules/DestructiveData.ts"
import * as DestructiveFiles from "./rules/DestructiveFiles.ts"
import * as DestructiveHosted from "./rules/DestructiveHosted.ts"
import * as Forge from "./rules/Forge.ts"
import * as Publish from "./rules/Publish.ts"
import * as Scripts from "./rules/Scripts.ts"
import * as SecretFiles from "./rules/SecretFiles.ts"
import * as SecretStores from "./rules/SecretStores.ts"
import * as SecretVariables from "./rules/SecretVariables.ts"
import * as Tamper from "./rules/Tamper.ts"
import * as Trap from "./rules/Trap.ts"

export const builtIn: ReadonlyArray<Rule> = [
  ...SecretFiles.rules,
  ...SecretVariables.rules,
  ...SecretStores.rules,
  ...Tamper.rules,
  ...Trap.rules,
  ...Forge.rules,
  ...Publish.rules,
  ...Deploy.rules,
  ...Scripts.rules,
  ...DestructiveFiles.rules,
  ...DestructiveData.rules,
  ...DestructiveHosted.rules,
]

export interface Catalogue {
  /** Whether a rule names this program. */
  readonly names: (program: string) => boolean
  /** The rules whose table matches. */
  readonly about: (command: Command) => ReadonlyArray<Rule>
}

interface Entry {
  readonly rule: Rule
  readonly pattern: CommandPattern.CommandPattern
}

const HAS_WILDCARD_PROGRAM = /(^|[;\n]) *[^ ;*]*\*/
/** A long session meets ever new names. */
const MAX_REMEMBERED = 1000

const isAbout = (program: string, line: string): boolean => {
  const programs = line.split(" ", 1).join().toLowerCase()
  return programs.includes("*") ? program === "*" : programs.split("|").includes(program)
}

/** A hook starts afresh for each call, so only the tables that mention one of the call's programs are taken apart. */
const make = (rules: ReadonlyArray<Rule>): Catalogue => {
  const tables = rules.map((rule) => ({ rule, text: rule.commands.toLowerCase() }))
  const search = (program: string): ReadonlyArray<Entry> =>
    tables
      .filter(({ text }) => text.includes(program) && (program !== "*" || HAS_WILDCARD_PROGRAM.test(text)))
      .flatMap(({ rule }) =>
        CommandPattern.lines(rule.commands)
          .filter((line) => isAbout(program, line))
          .map((line) => ({ rule, pattern: CommandPattern.parse(line) })),
      )
  const forAny = search("*")
  const remembered = new Map<string, ReadonlyArray<Entry>>()
  const naming = (program: string): ReadonlyArray<Entry> => {
    if (program === "" || program === "*") return []
    const entries = remembered.get(program) ?? search(program)
    if (remembered.size >= MAX_REMEMBERED) remembered.clear()
    remembered.set(program, entries)
    return entries
  }
  return {
    names: (program) => naming(program).length > 0,
    about: (command) => {
      const matching = [...naming(command.program), ...forAny].filter(({ pattern }) =>
        CommandPattern.matches(pattern, command),
      )
      return [...new Set(matching.map(({ rule }) => rule))]
    },
  }
}

let indexed: Catalogue | undefined

export const withOwn = (own: ReadonlyArray<Rule>): Catalogue => {
  const standard = (indexed ??= make(builtIn))
  if (own.length === 0) return standard
  const added = make(own)
  return {
    names: (program) => standard.names(program) || added.names(program),
    about: (command) => [...standard.about(command), ...added.about(command)],
  }
}
