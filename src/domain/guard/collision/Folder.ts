/** Commands that remove or move a folder in which another session runs. */
import * as Path from "../../base/Path.ts"
import * as Deletion from "../../gate/loss/Deletion.ts"
import * as Command from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import type { MachineFacts } from "../../shell/MachineFacts.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import type * as Word from "../../shell/Word.ts"
import type { Collision, Peer } from "../Collision.ts"

export interface Removal {
  readonly targets: Word.Words
  /** Where relative targets start. */
  readonly folder: string | undefined
  /** Git also finds a worktree by the last parts of its path. */
  readonly isWorktree?: boolean
}

export const removalBy = (command: Command.Command, home: string): Removal | undefined => {
  const { program, args, folder } = command
  if (program === "git") {
    const git = GitCommand.invocation(command)
    const [action, target] = git.subcommand === "worktree" ? Options.read(git.args).operands : []
    if (target && Names.has("remove move", action?.text))
      return { targets: [target], folder: git.folder, isWorktree: true }
  }
  if (Names.has("mv trash trash-put", program)) {
    const given = Options.read(args, "-t -S --target-directory --suffix")
    const endsWithDestination = program === "mv" && !Options.has(given, "-t --target-directory")
    return { targets: endsWithDestination ? given.operands.slice(0, -1) : given.operands, folder }
  }
  const deletion = Deletion.of(command, home)
  const takesFolders = deletion?.isRecursive || program === "rmdir"
  return deletion && takesFolders ? { targets: deletion.targets, folder: deletion.folder } : undefined
}

/** Only the part before the first wildcard can be resolved. A link at the end is removed itself, unless a slash follows. */
const realPattern = (word: Word.Word, path: string, facts: MachineFacts): string => {
  const wildcard = word.isPattern ? path.search(/[*?[]/) : -1
  if (wildcard < 0 && word.text.endsWith("/")) return facts.realPath(path).value ?? path
  const cut = path.lastIndexOf("/", wildcard < 0 ? Infinity : wildcard)
  const folder = path.slice(0, cut) || "/"
  return Path.join(facts.realPath(folder).value ?? folder, path.slice(cut + 1))
}

/** `?` and `[…]` are read as `*`, which matches more. As in a shell, a wildcard matches no leading dot. */
const fitsName = (pattern: string, name: string): boolean =>
  (pattern.startsWith(".") || !name.startsWith(".")) && Names.fits(pattern.replace(/\?|\[[^\]]*\]/g, "*"), name)

const covers = (pattern: string, folder: string): boolean => {
  const names = folder.split("/")
  return pattern.split("/").every((part, depth) => depth < names.length && fitsName(part, names[depth] ?? ""))
}

const worktreesEndingIn = (ending: string, folder: string, facts: MachineFacts): ReadonlyArray<string> =>
  Array.from((facts.git(folder, "worktree", "list", "--porcelain").value ?? "").matchAll(/^worktree (.+)$/gm))
    .map(([, path = ""]) => path)
    .filter((path) => path.endsWith(`/${ending}`))

export const collisions = (
  { targets, folder, isWorktree }: Removal,
  peers: ReadonlyArray<Peer>,
  facts: MachineFacts,
): ReadonlyArray<Collision> =>
  peers.flatMap((peer): ReadonlyArray<Collision> => {
    const cwd = facts.realPath(peer.cwd).value ?? peer.cwd
    const isRemoved = targets.some((word) => {
      const path = Command.pathOf(word, folder)
      // What a search finds depends on tests that are not followed here.
      if (path === undefined || path.includes("/**/")) return false
      const [worktree, another] = isWorktree && folder ? worktreesEndingIn(word.text, folder, facts) : []
      if (worktree !== undefined && another === undefined) return Path.isWithin(worktree, cwd)
      const real = realPattern(word, path, facts)
      return word.isPattern ? covers(real, cwd) : Path.isWithin(real, cwd)
    })
    return isRemoved ? [{ _tag: "Folder", peer, folder: peer.cwd }] : []
  })
