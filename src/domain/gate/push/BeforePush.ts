/** What may come before a plain push: steps that cannot change what the push does after it has been measured. */
import * as Path from "../../base/Path.ts"
import * as Command from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import type { MachineFacts } from "../../shell/MachineFacts.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import { type Objection, objection } from "./Push.ts"

const HARMLESS_VARIABLE = /^(LC_[A-Z]+|LANG|LANGUAGE|TZ|TERM|COLUMNS|LINES|NO_COLOR|FORCE_COLOR|CLICOLOR(_FORCE)?)$/

/** They start the command as it is, as the same user, on the same machine. */
const isTransparent = Names.oneOf("env time timeout command builtin exec nice nohup stdbuf sh bash zsh dash eval git")

const DISPLAY =
  /^(-\d+|-[npsuwbzMU]\d*|--(no-)?(color|decorate|patch|merges|abbrev|abbrev-commit|renames)(=.*)?|--(oneline|graph|all|branches|cached|staged|check|quiet|exit-code|reverse|first-parent|summary|shortstat|numstat|name-only|name-status|left-right|no-ext-diff|no-textconv|)|--(stat|format|pretty|date|max-count|since|until|author|grep|unified|word-diff|diff-filter)(=.*)?)$/

type Args = ReadonlyArray<Word.Word>

const onlyShapesDisplay = (args: Args): boolean =>
  args.every(({ text, isKnown }) => isKnown && (!text.startsWith("-") || DISPLAY.test(text)))

const commitsWithMessage = (args: Args): boolean => {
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
  readonly accepts: (args: Args) => boolean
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
  if (Names.has("cd pushd popd set-location push-location", program)) return true
  if (program === "" || program === "export") return args.every((word) => Word.assignment(word) !== undefined)
  // The usual way to write a commit message of several lines.
  if (program === "cat") return args.length === 0 && input.text !== undefined && command.output === "passed"
  const git = GitCommand.invocation(command)
  return isSystemGit(command) && strangeGlobal(git) === undefined && stepOf(git.subcommand)?.accepts(git.args) === true
}

const variablesSetBy = ({ program, args, environment }: Command.Command): ReadonlyArray<string> => [
  ...environment.keys(),
  ...(program === "" || program === "export" ? Word.assignments(args).map(([name]) => name) : []),
]

/** What the line alone shows. */
export const inLine = (earlier: ReadonlyArray<Command.Command>, push: Command.Command): Objection | undefined => {
  const all = [...earlier, push]
  const other = earlier.find((command) => !isHarmless(command))
  return (
    objection(
      "variables",
      all.flatMap(variablesSetBy).find((name) => !HARMLESS_VARIABLE.test(name)),
    ) ??
    objection("commands", other && Command.words(other).slice(0, 3).join(" ")) ??
    objection(
      "commands",
      push.via.find((step) => !isTransparent(step)),
    ) ??
    objection(
      "redirections",
      all.flatMap(({ writes }) => writes).find(({ text }) => !/^(\/dev\/null|\$null)$/.test(text))?.text,
    )
  )
}

const RUNS_NOTHING =
  /^(core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|autocrlf|eol|safecrlf|hookspath|quotepath|longpaths|untrackedcache|sparsecheckout(cone)?)|remote\..+\.(url|fetch|prune|tagopt|promisor|partialclonefilter|gh-resolved)|remote\.pushdefault|branch\..+|user\.(name|email)|push\.(default|autosetupremote)|pull\.(rebase|ff)|fetch\.prune|init\.defaultbranch|extensions\.\w+|color\..+|advice\..+|alias\..+|rerere\.\w+|gc\.auto|lfs\.repositoryformatversion)$/

const firedHook = (facts: MachineFacts, folder: string, names: ReadonlyArray<string>): Objection | undefined => {
  const configured = facts.git(folder, "rev-parse", "--git-path", "hooks")?.trim()
  if (configured === undefined) return { clause: "unmeasured", about: "git rev-parse" }
  // husky 9 puts a stub for every hook in .husky/_, and each runs its namesake one folder up, if there is one.
  const hooks = Path.resolve(folder, configured).replace(/(?<=\/\.husky)\/_$/, "")
  const present = hooks === "/dev/null" ? [] : facts.list(hooks)
  if (present === undefined) return { clause: "unmeasured", about: hooks }
  const fired = present.find((name) => names.includes(name))
  return objection("hooks", fired && `${hooks}/${fired}`)
}

const gitlink = (facts: MachineFacts, folder: string): Objection | undefined => {
  const index = facts.git(folder, "ls-files", "--stage", "--abbrev=4", "--", ":/")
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
    objection(
      "repository",
      own.find(({ key, value }) => !RUNS_NOTHING.test(key) || (key.endsWith(".url") && value.includes("::")))?.key,
    ) ??
    (hooks.length > 0 ? firedHook(facts, folder, hooks) : undefined) ??
    gitlink(facts, folder)
  )
}
