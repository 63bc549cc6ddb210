/** Every built-in rule, and a quick way from a command to the rules that are about it. */
import type { Command } from "../shell/Command.ts"
import * as Pattern from "./Pattern.ts"
import type { Rule } from "./Rule.ts"
import * as Deploy from "./rules/Deploy.ts"
import * as Destructive from "./rules/Destructive.ts"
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
  ...Destructive.rules,
]

export interface Catalogue {
  /** Whether a rule names this program. */
  readonly names: (program: string) => boolean
  /** The rules whose table matches. */
  readonly about: (command: Command) => ReadonlyArray<Rule>
}

interface Entry {
  readonly rule: Rule
  readonly line: string
  pattern?: Pattern.Pattern
}

/** Only the programs are read now; the rest of a pattern is parsed when its program first comes up. */
export const make = (rules: ReadonlyArray<Rule>): Catalogue => {
  const byProgram = new Map<string, Array<Entry>>()
  for (const rule of rules)
    for (const line of Pattern.lines(rule.commands)) {
      const programs = /\S+/.exec(line)?.[0].toLowerCase() ?? ""
      for (const program of programs.includes("*") ? ["*"] : programs.split("|")) {
        const entries = byProgram.get(program) ?? []
        byProgram.set(program, entries)
        entries.push({ rule, line })
      }
    }
  return {
    names: (program) => program !== "*" && byProgram.has(program),
    about: (command) => {
      const matching = [...(byProgram.get(command.program) ?? []), ...(byProgram.get("*") ?? [])].filter((entry) =>
        Pattern.matches((entry.pattern ??= Pattern.parse(entry.line)), command),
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
