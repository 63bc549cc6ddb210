/** Sorts git commands by what they change, from their words alone. GitRisk.ts measures those that can lose work. */
import type { Command } from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import type { Surroundings } from "../../shell/Reader.ts"
import * as Change from "./Change.ts"
import * as Editors from "./Editors.ts"

export interface GitChanges {
  readonly changes: Change.Changes
  /** It may discard edits, staged content or commits. */
  readonly mayLoseWork: boolean
}

const valued = Names.table({
  checkout: "-b -B --orphan",
  switch: "-c -C --create --force-create --orphan",
  restore: "-s --source",
  clean: "-e --exclude",
  "stash tag commit merge update-ref notes": "-m -F --message --file",
  branch: "-u --set-upstream-to --contains --no-contains --merged --no-merged --points-at --sort --format",
  rebase: "-x -s -X --onto --exec --strategy",
  apply: "-p --directory",
  "init clone": `-b -o -c -j -u --branch --initial-branch --origin --config --depth --template --reference --filter
    --jobs --object-format --separate-git-dir`,
})

export const options = ({ subcommand, args }: GitCommand.Invocation): Options.Options =>
  Options.read(args, valued(subcommand) ?? "--output")

type Sort = "reads" | "harmless" | "loses" | "loses-and-runs" | "unknown"
type Sorter = (given: Options.Options) => Sort

const has = Options.hasAbbreviated
const action = ({ operands }: Options.Options): string => operands[0]?.text ?? ""

const unlessDryRun =
  (sort: Sort): Sorter =>
  (given) =>
    has(given, "-n --dry-run") ? "reads" : sort

const ref =
  (losing: string): Sorter =>
  (given) => {
    if (Options.has(given, losing)) return "loses"
    return given.operands.length === 0 || Options.has(given, "-l --list") ? "reads" : "harmless"
  }

const byAction =
  (actions: Readonly<Record<string, Sort>>, otherwise: Sort): Sorter =>
  (given) =>
    Names.table(actions)(action(given) || "none") ?? otherwise

const sorter = Names.table<Sorter>({
  [`status log show diff blame annotate grep shortlog describe rev-parse rev-list ls-files ls-tree ls-remote cat-file
    for-each-ref show-ref show-branch merge-base name-rev diff-tree diff-files diff-index range-diff cherry whatchanged
    check-ignore check-attr check-ref-format count-objects verify-commit verify-tag var version help`]: () => "reads",
  "add fetch push init": () => "harmless",
  config: (given) => (given.operands.length < 2 || /^(get|list)$/.test(action(given)) ? "reads" : "harmless"),
  remote: byAction({ "none show get-url": "reads" }, "harmless"),
  commit: (given) => (has(given, "--amend") ? "loses" : "harmless"),
  branch: ref("-d -D -f -M -C --delete --force"),
  tag: ref("-d -f --delete --force"),
  stash: byAction({ "list show": "reads", "create store": "harmless" }, "loses"),
  reflog: byAction({ "expire delete drop": "loses" }, "reads"),
  worktree: byAction({ list: "reads", "remove move": "loses" }, "unknown"),
  submodule: (given) =>
    byAction(
      { "none status summary": "reads", "deinit update": has(given, "-f --force") ? "loses-and-runs" : "unknown" },
      "unknown",
    )(given),
  "clean rm mv prune": unlessDryRun("loses"),
  gc: (given) => (has(given, "--prune") ? "loses" : "harmless"),
  apply: (given) => (Options.has(given, "--check --stat --numstat") ? "reads" : "loses-and-runs"),
  "reset restore checkout switch update-ref merge cherry-pick revert am pull checkout-index read-tree": () => "loses",
  rebase: (given) => (Options.has(given, "-x --exec -i --interactive") ? "loses-and-runs" : "loses"),
  "filter-branch filter-repo": () => "loses-and-runs",
})

/** The files that the command names, which start at the folder after `-C`. */
const namedFiles = (
  git: GitCommand.Invocation,
  given: Options.Options,
  command: Command,
  scene: Surroundings,
): Change.Changes => {
  if (git.subcommand === "mv")
    return Change.copy(given.operands, { method: "move", keepsExisting: !has(given, "-f --force") })
  if (git.subcommand !== "apply") return []
  const diff = Editors.diffOf(given.operands[0], { ...command, folder: git.folder }, scene)
  return Change.each("edit", Editors.patched(diff, Number(Options.value(given, "-p")?.text ?? 1)))
}

export const of = (command: Command, scene: Surroundings): GitChanges => {
  const git = GitCommand.invocation(command)
  const given = options(git)
  const isIdle = git.subcommand === "" || command.isWrapper || Options.has(given, "--help")
  const sort = isIdle ? "reads" : (sorter(git.subcommand)?.(given) ?? "unknown")
  const output = Change.each("overwrite", Options.values(given, "--output"))
  switch (sort) {
    case "reads":
      return { changes: output, mayLoseWork: false }
    case "harmless":
      return { changes: Change.harmless, mayLoseWork: false }
    case "unknown":
      return {
        changes: [
          ...Change.each("overwrite-if-exists", Options.values(Options.read(git.args, "-o --output"), "-o --output")),
          ...Change.unknown,
        ],
        mayLoseWork: false,
      }
    case "loses":
    case "loses-and-runs": {
      const rest = sort === "loses" ? Change.harmless : Change.unknown
      return { changes: [...namedFiles(git, given, command, scene), ...rest], mayLoseWork: true }
    }
  }
}
