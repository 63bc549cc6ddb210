/** What a command before a push may do to that push. */
import * as Command from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as BeforePush from "./BeforePush.ts"
import * as HarmlessTools from "./HarmlessTools.ts"
import * as Push from "./Push.ts"

export type Step =
  | { readonly _tag: "Harmless" }
  /** It checks out a branch. `mayBePath` is for `git checkout NAME`, which may restore a file instead. */
  | { readonly _tag: "Switches"; readonly to: string; readonly isNew: boolean; readonly mayBePath: boolean }
  | { readonly _tag: "Creates"; readonly what: "branch" | "tag"; readonly name: string }
  /** It updates what git knows of the named branches of a remote, or of all if none is named. */
  | { readonly _tag: "Fetches"; readonly branches: ReadonlyArray<string> }
  /** It ends a rebase, which checks out the branch that was being rebased. */
  | { readonly _tag: "EndsRebase" }
  /** It changes git's settings, so that even a push that names its destination may go elsewhere. */
  | { readonly _tag: "Configures" }
  | { readonly _tag: "Unknown" }

const HARMLESS: Step = { _tag: "Harmless" }
const CONFIGURES: Step = { _tag: "Configures" }
const UNKNOWN: Step = { _tag: "Unknown" }

const isName = (word: Word.Word | undefined): word is Word.Word =>
  word !== undefined && word.isKnown && Push.isBranchName(word.text)

const switchTo = (word: Word.Word | undefined, isNew: boolean, mayBePath = false): Step =>
  isName(word) ? { _tag: "Switches", to: word.text, isNew, mayBePath } : UNKNOWN

const CREATING = "-b -B -c -C --create --force-create --orphan"

const switches = ({ subcommand, args }: GitCommand.Invocation): Step => {
  const given = Options.read(args, `${CREATING} --conflict`)
  const created = Options.value(given, CREATING)
  if (created !== undefined) return switchTo(created, true)
  if (Options.hasAbbreviated(given, "-t --track -d --detach")) return UNKNOWN
  const isCheckout = subcommand === "checkout"
  const hasPaths = args.slice(0, -1).some(({ text }) => text === "--") || given.operands.length > 1
  if (isCheckout && (hasPaths || Options.has(given, "-p --patch --ours --theirs"))) return HARMLESS
  return switchTo(given.operands[0], false, isCheckout)
}

const rebases = ({ args }: GitCommand.Invocation): Step => {
  const given = Options.read(args, "--onto -s --strategy -X --strategy-option -x --exec")
  if (Options.hasAbbreviated(given, "--continue --abort --skip")) return { _tag: "EndsRebase" }
  const namesBranch = given.operands.length > (Options.hasAbbreviated(given, "--root") ? 0 : 1)
  return namesBranch ? switchTo(given.operands.at(-1), false) : HARMLESS
}

const fetches = ({ args }: GitCommand.Invocation): Step => {
  const given = Options.read(args, "--depth --deepen -j --jobs -s --strategy -X --strategy-option")
  const refspecs = given.operands.slice(1)
  const areNames = refspecs.every((word) => isName(word)) && !Options.hasAbbreviated(given, "--all --multiple --refmap")
  return {
    _tag: "Fetches",
    branches: areNames ? refspecs.map(({ text }) => text.replace(/^(refs\/)?heads\//, "")) : [],
  }
}

const creates = ({ subcommand, args }: GitCommand.Invocation): Step => {
  const what = subcommand === "tag" ? "tag" : "branch"
  const given = Options.read(args, what === "tag" ? "-m -F -u --message --file" : "-u --set-upstream-to")
  const [name] = given.operands
  if (what === "branch" && Options.hasAbbreviated(given, "-m -M --move")) return UNKNOWN
  if (name === undefined || Options.has(given, "-d -D --delete -l --list --contains --merged")) return HARMLESS
  return name.isKnown ? { _tag: "Creates", what, name: name.text } : UNKNOWN
}

const configures = ({ args }: GitCommand.Invocation): Step => {
  const given = Options.read(args)
  const [first = "", second] = Word.texts(given.operands)
  const changes =
    second !== undefined || first === "edit" || given.options.some(({ name }) => /^--(un|re|e)|^-e/.test(name))
  return !changes || first === "get" || /^user\.\w+$/.test(first) ? HARMLESS : CONFIGURES
}

const gitStep = Names.table<(git: GitCommand.Invocation) => Step>({
  [`add stage am apply archive blame cat-file check-ignore cherry cherry-pick clean commit count-objects describe diff
  diff-index diff-tree for-each-ref format-patch fsck gc grep help lfs log ls-files ls-remote ls-tree merge merge-base mv
  name-rev notes push range-diff reflog rerere reset restore rev-list rev-parse revert rm shortlog show show-ref status
  submodule version worktree`]: () => HARMLESS,
  "checkout switch": switches,
  rebase: rebases,
  "fetch pull": fetches,
  "branch tag": creates,
  config: configures,
  stash: ({ args }) => (args[0]?.text === "branch" ? switchTo(args[1], true) : HARMLESS),
  remote: ({ args }) => {
    const verb = Options.read(args).operands[0]?.text ?? "show"
    if (verb === "update") return { _tag: "Fetches", branches: [] }
    return Names.has("show get-url prune", verb) ? HARMLESS : CONFIGURES
  },
  "symbolic-ref": ({ args }) => (Options.read(args).operands.length > 1 ? CONFIGURES : HARMLESS),
  "update-ref": () => CONFIGURES,
})

const HARMLESS_GIT_VARIABLE = /^GIT_((SEQUENCE_)?EDITOR|PAGER|(AUTHOR|COMMITTER)_\w+|TERMINAL_PROMPT|MERGE_AUTOEDIT)$/
const AFFECTS_GIT = /^((GIT|LD|DYLD)_\w+|PATH|HOME|XDG_CONFIG_HOME|HUSKY|SKIP|LEFTHOOK)$/

/** A variable of the line that changes which git runs, on which repository, or with which settings and hooks. */
export const strangeVariable = (command: Command.Command): string | undefined =>
  BeforePush.variablesSetBy(command).find((name) => AFFECTS_GIT.test(name) && !HARMLESS_GIT_VARIABLE.test(name))

const GIT_FILE = /(^|\/)(\.git\/(config|HEAD|refs|packed-refs|worktrees)|\.gitconfig$|git\/config$)/

export const of = (command: Command.Command): Step => {
  const { program, args, writes, isWrapper } = command
  if (command.place !== "local") return HARMLESS
  const changed = Names.has("cat grep ls test [", program) ? writes : [...writes, ...args]
  if (program !== "git" && changed.some(({ text }) => GIT_FILE.test(text))) return CONFIGURES
  if (program === "" && strangeVariable(command) !== undefined) return CONFIGURES
  if (program !== "git") return isWrapper || HarmlessTools.includes(command) ? HARMLESS : UNKNOWN
  if (writes.some(({ text }) => GIT_FILE.test(text))) return CONFIGURES
  const git = GitCommand.invocation(command)
  const step = gitStep(git.subcommand)?.(git) ?? (isWrapper ? HARMLESS : UNKNOWN)
  const isRedirected = Options.has(git.globals, "--git-dir --work-tree") || strangeVariable(command) !== undefined
  const isHelp = args.some(({ text }) => text === "--help")
  return step._tag === "Switches" && (isRedirected || isHelp) ? UNKNOWN : step
}
