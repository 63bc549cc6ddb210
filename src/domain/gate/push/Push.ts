/** A `git push`, read as git reads it. */
import type { Command } from "../../shell/Command.ts"
import type { Facts } from "../../shell/Facts.ts"
import * as Git from "../../shell/Git.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import type { Word } from "../../shell/Word.ts"

export interface Push {
  readonly command: Command
  readonly git: Git.Invocation
  readonly options: Options.Options
  readonly remote: Word | undefined
  readonly refspecs: ReadonlyArray<Word>
}

/** The row of the plain-push table that holds a push back. */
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

export interface Objection {
  readonly clause: Clause
  /** The option, branch, key or command at fault. */
  readonly about: string
}

export const objection = (clause: Clause, about: string | undefined): Objection | undefined =>
  about === undefined ? undefined : { clause, about }

export const of = (command: Command): Push | undefined => {
  const git = Git.invocation(command)
  if (!Names.has("git hub", command.program) || git.subcommand !== "push") return undefined
  const options = Options.read(git.args, "-o --push-option --repo --receive-pack --exec")
  const [remote, ...refspecs] = options.operands
  return { command, git, options, remote: remote ?? Options.value(options, "--repo"), refspecs }
}

export const isDryRun = ({ options }: Push): boolean =>
  /^(-n|--dr)/.test(options.options.findLast(({ name }) => /^(-n$|--(no-)?dr)/.test(name))?.name ?? "") ||
  Options.has(options, "-h --help")

export const currentBranch = (facts: Facts, folder: string): string | undefined =>
  facts.git(folder, "symbolic-ref", "-q", "HEAD")?.trim().replace("refs/heads/", "")

/** Where a branch pulls from, and where it goes when the push names no remote. */
export const remotesOf = (config: Git.Config, branch: string): { readonly pull: string; readonly push: string } => {
  const pull = Git.get(config, `branch.${branch}.remote`) ?? "origin"
  return { pull, push: Git.get(config, `branch.${branch}.pushremote`) ?? Git.get(config, "remote.pushdefault") ?? pull }
}
