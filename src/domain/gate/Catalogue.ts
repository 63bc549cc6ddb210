/** Lists the built-in rules, and finds the rules whose patterns match a command. */
import type { Command } from "../shell/Command.ts"
import * as CommandPattern from "./CommandPattern.ts"
import { patternsOf, type Rule } from "./Rule.ts"
import * as Deploy from "./rules/Deploy.ts"
import * as DestructiveData from "./rules/DestructiveData.ts"
import * as DestructiveFiles from "./rules/DestructiveFiles.ts"
import * as DestructiveHosted from "./rules/DestructiveHosted.ts"
import * as DestructiveStores from "./rules/DestructiveStores.ts"
import * as Forge from "./rules/Forge.ts"
import * as Mcp from "./rules/Mcp.ts"
import * as LiveSystems from "./rules/LiveSystems.ts"
import * as Publish from "./rules/Publish.ts"
import * as Scripts from "./rules/Scripts.ts"
import * as SecretFiles from "./rules/SecretFiles.ts"
import * as SecretStores from "./rules/SecretStores.ts"
import * as SecretVariables from "./rules/SecretVariables.ts"
import * as Servers from "./rules/Servers.ts"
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
  ...Servers.rules,
  ...LiveSystems.rules,
  ...Scripts.rules,
  ...DestructiveFiles.rules,
  ...DestructiveData.rules,
  ...DestructiveHosted.rules,
  ...Mcp.rules,
  ...DestructiveStores.rules,
]

export interface Catalogue {
  /** Whether a rule names this program. */
  readonly names: (program: string) => boolean
  /** The rules with a pattern that matches. */
  readonly about: (command: Command) => ReadonlyArray<Rule>
}

interface Entry {
  readonly rule: Rule
  readonly pattern: CommandPattern.CommandPattern
}

/** Limits the cache, since a long session keeps meeting new program names. */
const MAX_CACHED = 1000

/** The patterns that name a program, or for `*`, those with a wildcard in the program. */
const linesNaming = (program: string, table: string): ReadonlyArray<string> => {
  const found: Array<string> = []
  for (let at = table.indexOf(program); at >= 0; at = table.indexOf(program, table.indexOf("\n", at) + 1)) {
    const line = table.slice(table.lastIndexOf("\n", at) + 1, table.indexOf("\n", at))
    const programs = line.split(" ", 1).join()
    const isNamed = programs.includes("*") ? program === "*" : programs.split("|").includes(program)
    if (isNamed && line.length <= CommandPattern.MAX_LENGTH) found.push(line)
  }
  return found
}

/** The classic hook is a new process for each call, so a pattern is parsed only when its program is on the line. */
const make = (rules: ReadonlyArray<Rule>): Catalogue => {
  const tables = rules.map((rule) => ({ rule, text: `${patternsOf(rule)}\n` }))
  const search = (program: string): ReadonlyArray<Entry> =>
    tables
      .filter(({ text }) => text.includes(program))
      .flatMap(({ rule, text }) =>
        linesNaming(program, text).map((line) => ({ rule, pattern: CommandPattern.parse(line) })),
      )
  const forAny = search("*")
  const cache = new Map<string, ReadonlyArray<Entry>>()
  const naming = (program: string): ReadonlyArray<Entry> => {
    if (program === "" || program === "*") return []
    const entries = cache.get(program) ?? search(program)
    if (cache.size >= MAX_CACHED) cache.clear()
    cache.set(program, entries)
    return entries
  }
  return {
    names: (program) => naming(program).length > 0,
    about: (command) => {
      const entries = [...naming(command.program), ...forAny]
      return [...new Set(entries.filter((it) => CommandPattern.matches(it.pattern, command)).map((it) => it.rule))]
    },
  }
}

/** An MCP call is no program, so it has rules of its own, which commands are not tried on. */
const makeStandard = (): Catalogue => {
  const { names, about } = make(builtIn.filter((rule) => !Mcp.rules.includes(rule)))
  return { names, about: (command) => (command.call === undefined ? about(command) : Mcp.rules) }
}

let indexed: Catalogue | undefined

export const withOwn = (own: ReadonlyArray<Rule>): Catalogue => {
  const standard = (indexed ??= makeStandard())
  if (own.length === 0) return standard
  const added = make(own)
  return {
    names: (program) => standard.names(program) || added.names(program),
    about: (command) => [...standard.about(command), ...added.about(command)],
  }
}
