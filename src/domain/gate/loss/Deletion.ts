/** What a command deletes. */
import * as Path from "../../base/Path.ts"
import type * as Command from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as KnownOutput from "../../shell/KnownOutput.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Cmdlet from "../../shell/powershell/Cmdlet.ts"
import * as Items from "../../shell/powershell/Items.ts"
import * as Word from "../../shell/Word.ts"
import * as Code from "../../shell/wrappers/Code.ts"
import * as CommandPattern from "../CommandPattern.ts"

export interface Deletion {
  readonly targets: Word.Words
  readonly isRecursive: boolean
  /** Where relative targets start, if that differs from the command's folder. */
  readonly folder?: string | undefined
}

const trees = (targets: Word.Words): Deletion => ({ targets, isRecursive: true })

const rm = ({ args }: Pick<Command.Command, "args">): Deletion => {
  const given = Options.read(args)
  return { targets: given.operands, isRecursive: Options.hasAbbreviated(given, "-r -R --recursive") }
}

const rimraf = ({ args }: Command.Command): Deletion => trees(Options.read(args).operands)

/** The commands of cmd.exe, whose switches start with a slash and whose variables stand between percent signs. */
const windows = ({ args }: Command.Command): Deletion => ({
  targets: args
    .filter(({ text }) => !/^(\/[a-z])+$|^-/i.test(text))
    .map(({ text, ...word }) => ({ ...word, text: text.replace(/^%te?mp%/i, "/tmp") }))
    .map((word) => ({ ...word, isKnown: word.isKnown && !word.text.includes("%") })),
  isRecursive: args.some(({ text }) => /^(\/[a-z])*\/s(\/[a-z])*$/i.test(text)),
})

const removeItem = (command: Command.Command): Deletion => {
  const { args, input } = command
  const given = Cmdlet.paths(args).filter(({ text }) => !/^(env|variable|alias|function):|^\/[sq]$/i.test(text))
  const names = Cmdlet.values(args, "-filter -include").slice(0, 16)
  const named = (path: Word.Word): Word.Words =>
    names.map((name) => ({
      ...Word.join([{ ...path, text: path.text.replace(/\/?\*$/, "") || "." }, name], "/**/"),
      isPattern: true,
    }))
  const piped = input.from.length > 0 ? (Items.of(input.from) ?? [Word.unknown("$_")]) : []
  const filtered = names.length > 0 ? given.flatMap(named) : given
  const targets = given.length === 0 ? piped : filtered
  return { targets, isRecursive: Cmdlet.has(args, "-recurse") || windows(command).isRecursive }
}

const RSYNC = "-e -f --rsh --filter --exclude --include --exclude-from --include-from --files-from --chmod --chown"

const rsync = ({ args }: Command.Command): Deletion => {
  const given = Options.read(args, RSYNC)
  const deletes = given.options.some(({ name }) => /^--del(ete|$)/.test(name)) && !Options.has(given, "-n")
  // A mirror on another machine is a deploy, and has rules of its own.
  const destination = given.operands.slice(1).slice(-1)
  return trees(deletes ? destination.filter(({ text }) => !/^[^/]{2,}:/.test(text)) : [])
}

const TREE_FUNCTION = /rmtree|rm_rf|rm_r|remove_tree|rimraf(?:\.sync|Sync)?/
const RECURSIVE_RM = /(?:rm|rmdir)(?:Sync)?(?=\([^()]{0,200}recursive)/
const PATH_ARGUMENT = /(?:[\w.]{1,30}\()?r?(['"])([^'"\n]{1,500})\1\)?\s?(?:[,);]|$)/
const TREE_CALL = `\\b(?:${TREE_FUNCTION.source}|${RECURSIVE_RM.source})[( ]\\s?(?:${PATH_ARGUMENT.source})?`

const inCode = (command: Command.Command, home: string): Deletion => {
  const code = Code.inline(command) ?? ""
  const calls = [...code.matchAll(new RegExp(TREE_CALL, "g"))].filter(
    ({ index }) => !/(print|log)\(.[^()]*$/.test(code.slice(Math.max(0, index - 80), index)),
  )
  return trees(
    calls.map(([, , written = ""]) => {
      const path = Path.expand(written, home)
      return path === "" || path.startsWith("~") ? Word.unknown("$path") : Word.literal(path)
    }),
  )
}

const reader = Names.table<(command: Command.Command, home: string) => Deletion>({
  "rm grm srm unlink shred": rm,
  "rimraf del-cli premove": rimraf,
  // The package del-cli installs a program of the same name as the one in cmd.exe.
  del: (command) => (/^(npx|bunx|p?npm|yarn)/.test(command.via.at(-1) ?? "") ? rimraf : windows)(command),
  shx: ({ args }) => rm({ args: args[0]?.text === "rm" ? args.slice(1) : [] }),
  "rmdir rd erase": windows,
  "remove-item": removeItem,
  "find gfind": (command) => trees(Word.texts(command.args).includes("-delete") ? KnownOutput.found(command) : []),
  rsync,
  robocopy: ({ args }) => trees(args.some(({ text }) => /^\/(mir|purge)$/i.test(text)) ? args.slice(1, 2) : []),
  git: (command) => {
    const { subcommand, args, folder } = GitCommand.invocation(command)
    const given = Options.read(subcommand === "rm" ? args : [])
    // Without force, git itself refuses to remove what has changes.
    const isForced = Options.hasAbbreviated(given, "-f --force")
    return { targets: Options.has(given, "--cached -n") ? [] : given.operands, isRecursive: isForced, folder }
  },
})

export const of = (command: Command.Command, home: string): Deletion | undefined => {
  const deletion = (Code.isInterpreter(command.program) ? inCode : reader(command.program))?.(command, home)
  if (deletion === undefined || deletion.targets.length === 0 || CommandPattern.isDryRun(command)) return undefined
  // Files that a search finds at any depth count as a tree, even if they are removed one by one.
  const isSearch = deletion.targets.some(({ text, sources }) => sources.length > 0 && text.includes("/**/"))
  return { folder: command.folder, ...deletion, isRecursive: deletion.isRecursive || isSearch }
}
