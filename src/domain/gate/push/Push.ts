/** A `git push`, read as git reads it. */
import { type Command, words } from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import type { MachineFacts } from "../../shell/MachineFacts.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import type { Word } from "../../shell/Word.ts"
import type { Scene } from "../Rule.ts"

export interface Push {
  readonly command: Command
  readonly git: GitCommand.Invocation
  readonly options: Options.Options
  readonly remote: Word | undefined
  readonly refspecs: ReadonlyArray<Word>
}

/** The condition for a plain or a routine push that is not met. docs/gate.md and docs/trust.md have the tables. */
export type Clause =
  | "options"
  | "destination"
  | "settings"
  | "folder"
  | "commands"
  | "redirections"
  | "variables"
  | "hooks"
  | "repository"
  | "unmeasured"
  | "lease"
  | "fetch"

export interface Objection {
  readonly clause: Clause
  /** The option, branch, key or command at fault. */
  readonly about: string
}

export const objection = (clause: Clause, about: string | undefined): Objection | undefined =>
  about === undefined ? undefined : { clause, about }

/** Names a command in an objection. */
export const nameOf = (command: Command): string => words(command).slice(0, 3).join(" ")

export const isBranchName = (text: string): boolean => /^(?!head$)[^\s:+*?[~^@\\{$`-][^\s:*?[~^\\{$`]*$/i.test(text)

export const of = (command: Command): Push | undefined => {
  const git = GitCommand.invocation(command)
  if (!Names.has("git hub", command.program) || git.subcommand !== "push") return undefined
  const options = Options.read(git.args, "-o --push-option --repo --receive-pack --exec")
  const [remote, ...refspecs] = options.operands
  return { command, git, options, remote: remote ?? Options.value(options, "--repo"), refspecs }
}

export const isDryRun = ({ options }: Push): boolean =>
  /^(-n|--dr)/.test(options.options.findLast(({ name }) => /^(-n$|--(no-)?dr)/.test(name))?.name ?? "") ||
  Options.has(options, "-h --help")

export const currentBranch = (facts: MachineFacts, folder: string): string | undefined =>
  facts.git(folder, "symbolic-ref", "-q", "HEAD").value?.trim().replace("refs/heads/", "")

/** Where a branch pulls from, and where it is pushed if the push names no remote. */
export const remotesOf = (config: GitCommand.Config, branch: string): Record<"pull" | "push", string> => {
  const pull = GitCommand.get(config, `branch.${branch}.remote`) ?? "origin"
  const push = GitCommand.get(config, `branch.${branch}.pushremote`) ?? GitCommand.get(config, "remote.pushdefault")
  return { pull, push: push ?? pull }
}

const REDIRECTING = /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|NAMESPACE)$/
const NAMES_SETTINGS = /^GIT_CONFIG_(PARAMETERS|KEY_\d+)$/
const PUSH_SETTING = /(^|')(push|remote|branch)\./i

/** A variable of the session that makes git push something other than what is measured in the folder. */
export const redirectingVariable = ({ variables }: Scene): string | undefined =>
  Object.entries(variables).find(
    ([name, value]) => value && (REDIRECTING.test(name) || (NAMES_SETTINGS.test(name) && PUSH_SETTING.test(value))),
  )?.[0]
