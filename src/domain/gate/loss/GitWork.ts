/** Tells which calls of git throw work away. */
import * as Command from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import type { Scene } from "../Rule.ts"

type Test = (given: Options.Options, git: GitCommand.Invocation, scene: Scene) => boolean

const has = Options.hasAbbreviated
const isForced = (given: Options.Options): boolean => has(given, "-f --force")
const action = ({ operands }: Options.Options): string => operands[0]?.text ?? ""

const checkout: Test = (given, { args, folder }, { facts }) => {
  if (isForced(given) || has(given, "--pathspec-from-file")) return true
  // Taking one side of a conflict is how conflicts are resolved.
  if (Options.has(given, "-b -B --orphan -t --track --detach --ours --theirs -m --merge --conflict")) return false
  const [first, second] = given.operands
  if (second !== undefined || args.slice(0, -1).some(({ text }) => text === "--")) return true
  if (first === undefined) return false
  if (/^\.\.?(\/|$)|^:\/$|\*|\/$/.test(first.text)) return true
  if (!first.isKnown)
    return first.sources.some((source) => source.args.some(({ text }) => Names.has("--name-only ls-files", text)))
  // A lone word is a path only if it is not a branch or a commit too.
  const path = Command.pathOf(first, folder)
  if (path === undefined || folder === undefined || facts.kind(path)._tag !== "Known") return false
  const isRemoteBranch = facts.git(folder, "for-each-ref", `refs/remotes/*/${first.text}`).value
  return (
    !isRemoteBranch && facts.git(folder, "rev-parse", "--verify", "-q", "--end-of-options", first.text)._tag !== "Known"
  )
}

const changes = Names.table<Test>({
  reset: (given) => has(given, "--hard"),
  clean: (given, { globals }) =>
    !has(given, "-n -i --dry-run --interactive") &&
    (isForced(given) || Options.values(globals, "-c").some(({ text }) => /^clean\.requireforce/i.test(text))),
  checkout,
  switch: (given) => has(given, "-f --discard-changes") || Options.has(given, "--force"),
  restore: (given) =>
    !Options.has(given, "--ours --theirs -m --merge") && (has(given, "-W --worktree") || !has(given, "-S --staged")),
  "checkout-index": (given) => isForced(given) && !has(given, "--prefix"),
  "read-tree": (given) => has(given, "--reset") && has(given, "-u"),
  worktree: (given) => action(given) === "remove" && isForced(given),
  submodule: (given) => Names.has("deinit update", action(given)) && isForced(given),
})

const expiresAll = ({ options }: Options.Options): boolean =>
  options.some(({ name, value }) => /^--(prune|expire)/.test(name) && Names.has("now all", value?.text))

const commits = Names.table<Test>({
  stash: (given) => Names.has("drop clear", action(given)),
  branch: (given) =>
    !has(given, "-r --remotes") && (has(given, "-D") || (has(given, "-d --delete") && isForced(given))),
  reflog: (given) => !has(given, "-n --dry-run") && (Names.has("delete drop", action(given)) || expiresAll(given)),
  gc: expiresAll,
  prune: (given) => !has(given, "-n --dry-run"),
  "update-ref": (given) => has(given, "-d") && /^refs\/(heads|stash)/.test(action(given)),
  "filter-branch filter-repo": (given) => !has(given, "--analyze --dry-run --version"),
})

const by =
  (table: typeof changes) =>
  (command: Command.Command, scene: Scene): boolean => {
    const git = GitCommand.invocation(command)
    const test = table(git.subcommand)
    if (test === undefined) return false
    const valued = git.subcommand === "switch" ? "-c -C" : "-b -B -e -s --exclude --source"
    const given = Options.read(git.args, valued)
    return !Options.has(given, "-h") && test(given, git, scene)
  }

export const discardsChanges = by(changes)
export const discardsCommits = by(commits)
