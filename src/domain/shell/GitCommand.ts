/** Finds git's subcommand after its global options, and reads git's config. */
import * as Command from "./Command.ts"
import type { MachineFacts } from "./MachineFacts.ts"
import * as Options from "./Options.ts"
import type { Word } from "./Word.ts"

export interface Invocation {
  readonly subcommand: string
  readonly args: ReadonlyArray<Word>
  /** The working folder after all `-C` options. */
  readonly folder: string | undefined
  readonly globals: Options.Options
}

export const invocation = (command: Command.Command): Invocation => {
  const globals = Options.leading(command.args, "-C -c --git-dir --work-tree --namespace --config-env --attr-source")
  const [subcommand, ...args] = globals.operands
  const folder = Options.values(globals, "-C").reduce((from, to) => Command.pathOf(to, from), command.folder)
  return { subcommand: subcommand?.text ?? "", args, folder, globals }
}

export interface Setting {
  /** `system`, `global`, `local`, `worktree` or `command`. */
  readonly scope: string
  /** As git lists it: in lower case, except for the subsection. */
  readonly key: string
  readonly value: string
}

export type Config = ReadonlyArray<Setting>

export const config = (facts: MachineFacts, folder: string): Config | undefined => {
  const listing = facts.git(folder, "config", "--list", "--show-scope", "-z").value
  if (listing === undefined) return undefined
  const entries = listing.matchAll(/([^\0]*)\0([^\0\n]*)(?:\n([^\0]*))?\0/g)
  return Array.from(entries, ([, scope = "", key = "", value = "true"]) => ({ scope, key, value }))
}

export const get = (settings: Config, key: string): string | undefined =>
  settings.findLast((setting) => setting.key === key)?.value
