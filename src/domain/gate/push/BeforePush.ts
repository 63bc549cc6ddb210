/** What may come before a plain push: steps that cannot change what the push does after it has been measured. */
import * as Path from "../../base/Path.ts"
import * as Command from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import type { MachineFacts } from "../../shell/MachineFacts.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import { nameOf, type Objection, objection } from "./Push.ts"

const HARMLESS_VARIABLE = /^(LC_[A-Z]+|LANG|LANGUAGE|TZ|TERM|COLUMNS|LINES|NO_COLOR|FORCE_COLOR|CLICOLOR(_FORCE)?)$/

/** These wrappers run the command unchanged, as the same user, on the same machine. */
const isTransparent =
  Names.oneOf(`env time gtime timeout gtimeout command builtin exec nice ionice nohup stdbuf unbuffer chronic
  caffeinate noglob nocorrect winpty rtk xcrun sh bash zsh dash eval git`)

/** These have commands of their own too, so they only count as wrappers directly before `git`. */
export const onlyForwardsToGit = ({ program, args }: Command.Command): boolean =>
  Names.has("rtk xcrun", program) &&
  args.find(({ text }) => !/^(proxy|-u|-v+|--ultra-compact)$/.test(text))?.text === "git"

const DISPLAY_FLAGS = `-- --oneline --graph --all --branches --cached --staged --check --quiet --exit-code --reverse
  --first-parent --summary --shortstat --numstat --name-only --name-status --left-right --no-ext-diff --no-textconv`
const DISPLAY_SWITCH = /^(-\d+|-[npsuwbzMU]\d*|--(no-)?(color|decorate|patch|merges|abbrev(-commit)?|renames)(=.*)?)$/
const DISPLAY_VALUE =
  /^--(stat|format|pretty|date|max-count|since|until|author|grep|unified|word-diff|diff-filter)(=|$)/

const isDisplay = (text: string): boolean =>
  Names.has(DISPLAY_FLAGS, text) || DISPLAY_SWITCH.test(text) || DISPLAY_VALUE.test(text)

const onlyShapesDisplay = (args: Word.Words): boolean =>
  args.every(({ text, isKnown }) => isKnown && (!text.startsWith("-") || isDisplay(text)))

const commitsWithMessage = (args: Word.Words): boolean => {
  const given = Options.read(args, "-m -F --message --file --author --date --trailer")
  const isQuiet =
    Names.oneOf(`-m -F -a -q -s -n -v -o --message --file --all --quiet --signoff --no-verify --amend --only
    --no-edit --allow-empty --author --date --trailer --no-gpg-sign --verbose`)
  return (
    Options.has(given, "-m -F --message --file") &&
    given.options.every(({ name }) => isQuiet(name)) &&
    given.operands.every(({ isKnown }) => isKnown)
  )
}

interface Step {
  readonly accepts: (args: Word.Words) => boolean
  /** The hooks that it can fire. */
  readonly hooks: string
}

const INDEX = "post-index-change"
const REFS = "reference-transaction pre-auto-gc"

const stepOf = Names.table<Step>({
  add: {
    accepts: (args) => !Options.hasAbbreviated(Options.read(args), "-e -p -i --edit --patch --interactive"),
    hooks: INDEX,
  },
  commit: {
    accepts: commitsWithMessage,
    hooks: `pre-commit prepare-commit-msg commit-msg post-commit post-rewrite ${INDEX} ${REFS}`,
  },
  status: { accepts: () => true, hooks: INDEX },
  "rev-parse": { accepts: () => true, hooks: "" },
  checkout: { accepts: (args) => args.length > 1 && args[0]?.text === "--", hooks: `post-checkout ${INDEX}` },
  fetch: { accepts: (args) => args.every(({ text, isKnown }) => isKnown && !/^-|::/.test(text)), hooks: REFS },
  "log show": { accepts: onlyShapesDisplay, hooks: "" },
  diff: { accepts: onlyShapesDisplay, hooks: INDEX },
})

export const strangeGlobal = ({ globals }: GitCommand.Invocation): string | undefined =>
  globals.options.find(({ name }) => !Names.has("-C -P --no-pager --no-optional-locks", name))?.name

export const isSystemGit = ({ name }: Command.Command): boolean =>
  /^(\/(usr\/(local\/)?|opt\/homebrew\/)?bin\/)?git(\.exe)?$/.test(name.text)

const isHarmless = (command: Command.Command): boolean => {
  const { program, args, input } = command
  if (command.isWrapper) return isTransparent(program)
  if (onlyForwardsToGit(command) || Names.has("cd pushd popd set-location push-location", program)) return true
  if (program === "" || program === "export") return args.every((word) => Word.assignment(word) !== undefined)
  // The usual way to write a commit message of several lines.
  if (program === "cat") return args.length === 0 && input.text !== undefined && command.output === "passed"
  const git = GitCommand.invocation(command)
  return isSystemGit(command) && strangeGlobal(git) === undefined && stepOf(git.subcommand)?.accepts(git.args) === true
}

export const variablesSetBy = ({ program, args, environment }: Command.Command): ReadonlyArray<string> => [
  ...environment.keys(),
  ...(program === "" || program === "export" ? Word.assignments(args).map(([name]) => name) : []),
]

/** The objections that can be found without looking at the repository. */
export const inLine = (earlier: ReadonlyArray<Command.Command>, push: Command.Command): Objection | undefined => {
  const all = [...earlier, push]
  const other = earlier.find((command) => !isHarmless(command))
  const variable = all.flatMap(variablesSetBy).find((name) => !HARMLESS_VARIABLE.test(name))
  const wrapper = push.via.find((step) => !isTransparent(step))
  const written = all.flatMap(({ writes }) => writes).find(({ text }) => !/^(\/dev\/null|\$null)$/.test(text))
  return (
    objection("variables", variable) ??
    objection("commands", other ? nameOf(other) : wrapper) ??
    objection("redirections", written?.text)
  )
}

const CORE_KEYS = `repositoryformatversion filemode bare logallrefupdates ignorecase precomposeunicode symlinks autocrlf
  eol safecrlf hookspath quotepath longpaths untrackedcache sparsecheckout sparsecheckoutcone`
const OTHER_KEYS = `remote.pushdefault user.name user.email push.default push.autosetupremote pull.rebase pull.ff
  fetch.prune init.defaultbranch gc.auto lfs.repositoryformatversion`
const REMOTE_KEY = /^remote\..+\.(url|fetch|prune|tagopt|promisor|partialclonefilter|gh-resolved)$/
const HARMLESS_SECTION = /^((branch|color|advice|alias)\..+|(extensions|rerere)\.\w+)$/

const canRunProgram = ({ key, value }: GitCommand.Setting): boolean => {
  if (key.endsWith(".url") && value.includes("::")) return true
  if (key.startsWith("core.")) return !Names.has(CORE_KEYS, key.slice("core.".length))
  return !Names.has(OTHER_KEYS, key) && !REMOTE_KEY.test(key) && !HARMLESS_SECTION.test(key)
}

const firedHook = (facts: MachineFacts, folder: string, names: ReadonlyArray<string>): Objection | undefined => {
  const configured = facts.git(folder, "rev-parse", "--git-path", "hooks").value?.trim()
  if (configured === undefined) return { clause: "unmeasured", about: "git rev-parse" }
  // husky 9 puts a stub for every hook in .husky/_. Each runs the file of the same name in .husky, if it exists.
  const hooks = Path.resolve(folder, configured).replace(/(?<=\/\.husky)\/_$/, "")
  const present = hooks === "/dev/null" ? [] : facts.list(hooks).value
  if (present === undefined) return { clause: "unmeasured", about: hooks }
  const fired = present.find((name) => names.includes(name))
  return objection("hooks", fired && `${hooks}/${fired}`)
}

const gitlink = (facts: MachineFacts, folder: string): Objection | undefined => {
  const index = facts.git(folder, "ls-files", "--stage", "--abbrev=4", "--", ":/").value
  if (index === undefined) return { clause: "unmeasured", about: "git ls-files" }
  return objection("repository", /^160000 .*\t(.*)/m.exec(index)?.[1])
}

/** What the earlier git steps could start in this repository. */
export const inRepository = (
  steps: ReadonlyArray<GitCommand.Invocation>,
  config: GitCommand.Config,
  facts: MachineFacts,
  folder: string,
): Objection | undefined => {
  if (steps.length === 0) return undefined
  const hooks = steps.flatMap(({ subcommand }) => Names.split(stepOf(subcommand)?.hooks ?? ""))
  const own = config.filter(({ scope }) => scope === "local" || scope === "worktree")
  return (
    objection("hooks", config.find(({ key }) => hooks.length > 0 && key.startsWith("hook."))?.key) ??
    objection("repository", own.find(canRunProgram)?.key) ??
    (hooks.length > 0 ? firedHook(facts, folder, hooks) : undefined) ??
    gitlink(facts, folder)
  )
}
