/** Tools that set up an environment and run a command in it, and git with its aliases. */
import * as Text from "../../base/Text.ts"
import * as GitCommand from "../GitCommand.ts"
import * as Names from "../Names.ts"
import * as Options from "../Options.ts"
import * as Word from "../Word.ts"
import * as Inner from "./Inner.ts"

const VALUED = `-n -p -e -f -C --name --prefix --with --python --project --directory --extra --group --package --env-file
  --from --spec --config --env --node --using --environment --service`

/** `tool run [options] command`, with `skipped` operands before the command. */
const runner =
  (skipped: number): Inner.Wrapper =>
  ({ args }) => {
    const [verb, ...rest] = Options.leading(args[0]?.text === "tool" ? args.slice(1) : args, VALUED).operands
    if (!Names.has("run exec x exec-env", verb?.text)) return []
    const { operands } = Options.leading(rest, VALUED)
    return Inner.lineOrArgv(Options.leading(operands.slice(skipped)).operands)
  }

/** A runner whose command usually follows `--`, after any number of operands. */
const dashed: Inner.Wrapper = (command, context) => {
  const words = Inner.afterDashes(command.args)
  return words === undefined ? runner(0)(command, context) : Inner.lineOrArgv(words)
}

const isGitCommand = Names.oneOf(`add am apply archive bisect blame branch bundle cat-file check-ignore checkout cherry
  cherry-pick clean clone commit config describe diff diff-tree fetch for-each-ref format-patch fsck gc grep help init lfs
  log ls-files ls-remote ls-tree merge merge-base mv notes pull push range-diff rebase reflog remote reset restore
  rev-list rev-parse revert rm shortlog show show-ref stash status submodule subtree switch symbolic-ref tag update-index
  update-ref version worktree`)

const git: Inner.Wrapper = (command, { facts, cwd }) => {
  const { subcommand, args, folder, globals } = GitCommand.invocation(command)
  if (subcommand === "rebase")
    return Options.values(Options.read(args, "-x --exec"), "-x --exec").flatMap(({ text }) => Inner.script(text))
  const start = args.findIndex(({ text }) => text === (subcommand === "bisect" ? "run" : "foreach"))
  const elsewhere = { label: `git ${subcommand}`, folder: Word.unknown("") }
  if (start >= 0 && (subcommand === "submodule" || subcommand === "bisect"))
    return Inner.lineOrArgv(Options.leading(args.slice(start + 1)).operands, elsewhere)
  if (subcommand === "" || isGitCommand(subcommand)) return []

  const key = `alias.${subcommand.toLowerCase()}`
  const given = Options.values(globals, "-c").findLast(({ text }) => text.toLowerCase().startsWith(`${key}=`))
  const alias = given?.text.slice(key.length + 1) ?? GitCommand.get(GitCommand.config(facts, folder ?? cwd) ?? [], key)
  if (alias === undefined) return []
  const before = command.args.slice(0, -args.length - 1)
  const place = folder === undefined ? Word.unknown("") : Word.literal(folder)
  if (alias.startsWith("!")) return Inner.script(`${alias.slice(1)} "$@"`, { parameters: args, folder: place })
  const quoted = before.map(({ text }) => Text.quoteForShell(text)).join(" ")
  return Inner.script(`git ${quoted} ${alias} "$@"`, { parameters: args })
}

export const wrapper = Names.table<Inner.Wrapper>({
  "uv poetry pipenv pipx pdm hatch rye pixi conda mamba micromamba bundle bundler rbenv pyenv asdf volta fnm composer devbox opam":
    runner(0),
  "direnv nvm rustup sops": runner(1),
  "doppler op infisical dotenvx railway mise rtx aws-vault chamber teller": dashed,
  "dotenv corepack": ({ args }) => {
    const { operands } = Options.leading(args, "-e -f -v -p")
    return Inner.argv(Options.leading(operands[0]?.text === "run" ? operands.slice(1) : operands).operands)
  },
  nix: ({ args }) => {
    const start = args.findIndex(({ text }) => text === "-c" || text === "--command")
    return start < 0 ? [] : Inner.argv(args.slice(start + 1))
  },
  "git hub": git,
})
