/** Presents a call of a server for the local repository as the git command that would do the same. */
import * as Names from "../../shell/Names.ts"
import * as Arguments from "./Arguments.ts"
import * as Equivalent from "./Equivalent.ts"
import * as Operation from "./Operation.ts"

export const isServer = (operation: Operation.Operation): boolean =>
  Operation.mentions(operation, "git") &&
  !Operation.says(operation, "pr") &&
  !Arguments.has(operation.args, "owner projectid repositoryid")

/** The other subcommands have no rule. */
const isJudged = Names.oneOf("push reset clean stash branch checkout restore worktree add")

const PUSH_FLAGS = "force force-with-lease tags follow-tags all delete prune mirror no-verify dry-run"

const argumentsOf = (subcommand: string | undefined, operation: Operation.Operation): Equivalent.Words => {
  const { args } = operation
  const flag = (name: string): string | false => Arguments.isOn(args, name.replaceAll("-", "")) && `--${name}`
  const mode = Arguments.text(args, "mode action operation") ?? operation.verbs[0]
  const branch = Arguments.text(args, "branch branchname refspec name target")
  const files = Arguments.texts(args, "files paths")
  switch (subcommand) {
    case "push": {
      const remote = Arguments.text(args, "remote remotename") ?? (branch && "origin")
      const destination = Arguments.text(args, "remotebranch")
      const refspec = destination === undefined ? branch : `${branch ?? "HEAD"}:${destination}`
      return [...Names.split(PUSH_FLAGS).map(flag), remote, refspec]
    }
    case "reset":
      return [mode === "hard" ? "--hard" : flag("hard"), Arguments.text(args, "target commit ref")]
    case "clean":
      return [
        "--force",
        flag("dry-run"),
        Arguments.isOn(args, "directories") && "-d",
        Arguments.isOn(args, "ignored") && "-x",
      ]
    case "branch":
      return [mode === "delete" ? "--delete" : flag("delete"), flag("force"), branch]
    case "checkout":
    case "restore":
      return [flag("force"), flag("staged"), branch, files.length > 0 && "--", ...files]
    case "add":
      return [flag("all"), ...files]
    default:
      return [mode, flag("force"), Arguments.text(args, "stashref worktreepath")]
  }
}

export const equivalents = (operation: Operation.Operation): ReadonlyArray<Equivalent.Equivalent> => {
  const subcommand = operation.words.find(isJudged)
  return subcommand === undefined
    ? []
    : [Equivalent.command(["git", subcommand, ...argumentsOf(subcommand, operation)])]
}
