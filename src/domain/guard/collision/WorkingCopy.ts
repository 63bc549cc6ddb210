/** Git commands that change a working copy in which another session has uncommitted edits. */
import * as Path from "../../base/Path.ts"
import * as Time from "../../base/Time.ts"
import type { EditList } from "../../sessions/EditList.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import type { MachineFacts } from "../../shell/MachineFacts.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import type { Collision, Peer } from "../Collision.ts"
import * as PeerFiles from "./PeerFiles.ts"

/** The part of the working copy that a command acts on. */
export type Extent =
  | { readonly _tag: "Whole" }
  | { readonly _tag: "Paths"; readonly paths: Word.Words }
  /** Git takes the word for a commit if there is one of that name, and otherwise for a path. */
  | { readonly _tag: "CommitOrPath"; readonly word: Word.Word }
  /** A switch, which changes nothing if that branch is checked out already. */
  | { readonly _tag: "Branch"; readonly word: Word.Word }

type Reader = (given: Options.Options, args: Word.Words) => Extent | undefined

const WHOLE: Extent = { _tag: "Whole" }
/** Each file costs a git call. Those beyond this count as uncommitted edits without one. */
const MAX_CHECKED_FILES = 20

const { has } = Options

const limitedTo = (paths: Word.Words): Extent =>
  paths.length > 0 && paths.every(({ isKnown }) => isKnown) ? { _tag: "Paths", paths } : WHOLE

const named = ({ operands }: Options.Options): Extent | undefined =>
  operands.length > 0 ? limitedTo(operands) : undefined

/** For `checkout` and `reset`. A commit before the paths may stay among them, since it matches no file. */
const commitOrPaths: Reader = ({ operands }, args) => {
  const [word, ...more] = operands
  if (word === undefined) return WHOLE
  const hasPaths = more.length > 0 || args.slice(0, -1).some(({ text }) => text === "--")
  return hasPaths ? limitedTo(operands) : { _tag: "CommitOrPath", word }
}

const stash: Reader = (given, [first]) => {
  if (first === undefined || first.text.startsWith("-")) return limitedTo(given.operands)
  if (first.text === "push") return limitedTo(given.operands.slice(1))
  return Names.has("save branch", first.text) ? WHOLE : undefined
}

const reader = Names.table<Reader>({
  // A new branch changes no file, but the other session's next commit would land on it.
  switch: ({ options, operands: [word] }) => (word && options.length === 0 ? { _tag: "Branch", word } : WHOLE),
  checkout: (given, args) => {
    if (has(given, "-b -B --orphan -t --track --detach")) return WHOLE
    const extent = given.operands.length > 0 ? commitOrPaths(given, args) : undefined
    return has(given, "-f --force") && extent?._tag !== "Paths" ? WHOLE : extent
  },
  reset: (given, args) => (has(given, "--hard --soft --merge --keep") ? WHOLE : commitOrPaths(given, args)),
  restore: named,
  stash,
  clean: (given) => (has(given, "-n --dry-run") ? undefined : (named(given) ?? limitedTo([Word.literal(".")]))),
  rebase: (given) => (has(given, "--show-current-patch --edit-todo --quit") ? undefined : WHOLE),
  pull: (given) => {
    const rebases = has(given, "-r --rebase") && Options.value(given, "--rebase")?.text !== "false"
    return rebases || has(given, "--autostash") ? WHOLE : undefined
  },
  merge: (given) => (has(given, "--autostash --abort") ? WHOLE : undefined),
  commit: (given) => {
    if (has(given, "--dry-run")) return undefined
    return has(given, "-a --all") ? WHOLE : named(given)
  },
  add: (given) => {
    if (has(given, "-n --dry-run")) return undefined
    return named(given) ?? (has(given, "-A --all -u --update") ? WHOLE : undefined)
  },
})

const valuedOptions = Names.table({
  checkout: "-b -B --orphan",
  restore: "-s --source",
  stash: "-m --message",
  clean: "-e --exclude",
  commit: `-m -F -C -c -t --message --file --reuse-message --reedit-message --template --author --date --fixup --squash
    --trailer --cleanup`,
})

export const extentOf = ({ subcommand, args }: GitCommand.Invocation): Extent | undefined => {
  const read = reader(subcommand)
  if (read === undefined) return undefined
  const given = Options.read(args, valuedOptions(subcommand))
  if (has(given, "-h --help")) return undefined
  return has(given, "--pathspec-from-file") ? WHOLE : read(given, args)
}

const isCurrentBranch = ({ text }: Word.Word, folder: string, facts: MachineFacts): boolean =>
  facts.git(folder, "branch", "--show-current").value?.trim() === text

/** The pathspecs that the command acts on. An empty list means all files, and `undefined` means none. */
const pathspecs = (extent: Extent, folder: string, facts: MachineFacts): ReadonlyArray<string> | undefined => {
  switch (extent._tag) {
    case "Whole":
      return []
    case "Paths":
      return Word.texts(extent.paths)
    case "Branch":
      return isCurrentBranch(extent.word, folder, facts) ? undefined : []
    case "CommitOrPath": {
      const { word } = extent
      if (isCurrentBranch(word, folder, facts)) return undefined
      const commit = facts.git(folder, "rev-parse", "--verify", "-q", "--end-of-options", `${word.text}^{commit}`)
      if (!word.isKnown || commit._tag !== "Absent") return []
      // A name that is neither may still be a remote's branch, or one that the same line makes.
      const isPath = facts.git(folder, "ls-files", "--error-unmatch", "--", word.text)._tag === "Known"
      return isPath ? [word.text] : []
    }
  }
}

/** A change is somebody else's if the file was committed after the peer's edit. Git counts time in whole seconds. */
const isCommittedSince = (lastCommit: string | undefined, peerAt: number, ownAt = 0): boolean =>
  Number(lastCommit) * Time.SECOND + (ownAt > peerAt ? Time.SECOND : 0) > peerAt

export const collisions = (
  extent: Extent,
  folder: string,
  peers: ReadonlyArray<Peer>,
  own: EditList,
  facts: MachineFacts,
): ReadonlyArray<Collision> => {
  const root = facts.git(folder, "rev-parse", "--show-toplevel").value?.replace(/\n$/, "")
  if (root === undefined) return []
  const editors = peers.filter(({ edits }) => Object.keys(edits.editedAt).some((path) => Path.isWithin(root, path)))
  const paths = editors.length > 0 ? pathspecs(extent, folder, facts) : undefined
  if (paths === undefined) return []
  const status = (...only: ReadonlyArray<string>) =>
    facts.git(folder, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", ...only)
  const limited = status(...paths)
  const changed = ((limited._tag === "Absent" ? status() : limited).value ?? "")
    .split("\0")
    .flatMap((entry) => (entry === "" ? [] : [entry.slice("XY ".length)]))
    .filter((name) => paths.length === 0 || !own.allowed.includes(Path.join(root, name)))

  return editors.flatMap((peer): ReadonlyArray<Collision> => {
    const edited = changed.flatMap((name) => {
      const at = PeerFiles.editTime(peer.edits, Path.join(root, name))
      return at === undefined ? [] : [{ name, at }]
    })
    const files = edited.flatMap(({ name, at }, index) => {
      if (index >= MAX_CHECKED_FILES) return [name]
      const lastCommit = facts.git(root, "--literal-pathspecs", "log", "-1", "--format=%ct", "--", name).value
      return isCommittedSince(lastCommit, at, PeerFiles.editTime(own, Path.join(root, name))) ? [] : [name]
    })
    return files.length === 0 ? [] : [{ _tag: "WorkingCopy", peer, root, files }]
  })
}
