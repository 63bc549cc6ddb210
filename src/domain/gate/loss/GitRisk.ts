/** What a git command puts at risk in its repository. */
import * as Path from "../../base/Path.ts"
import type { Command } from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import type { Surroundings } from "../../shell/Reader.ts"
import * as Word from "../../shell/Word.ts"
import * as BuildOutput from "./BuildOutput.ts"
import * as GitChanges from "./GitChanges.ts"
import * as GitState from "./GitState.ts"
import * as Wildcard from "./Wildcard.ts"

type Texts = ReadonlyArray<string>

export interface GitRisk {
  /** The files that it overwrites or removes, and that git could not give back. */
  readonly files: Texts
  /** As in `Exposure.Repository`. */
  readonly tips: Texts
  readonly keeps: Texts
  /** The commits that exist nowhere else, and the stashes, that it drops. Each is one line. */
  readonly commits: Texts
  readonly stashes: Texts
  /** Whether the lists above are all that it can lose. */
  readonly isMeasured: boolean
  /** It leaves the refs as they are, and brings in no file from another commit. */
  readonly staysOnCommit: boolean
}

const none: GitRisk = {
  files: [],
  tips: [],
  keeps: [],
  commits: [],
  stashes: [],
  isMeasured: true,
  staysOnCommit: true,
}
const unmeasured: GitRisk = { ...none, isMeasured: false, staysOnCommit: false }
const moving: GitRisk = { ...none, staysOnCommit: false }

const union = (...all: ReadonlyArray<GitRisk>): GitRisk => ({
  files: all.flatMap(({ files }) => files),
  tips: all.flatMap(({ tips }) => tips),
  keeps: all.flatMap(({ keeps }) => keeps),
  commits: all.flatMap(({ commits }) => commits),
  stashes: all.flatMap(({ stashes }) => stashes),
  isMeasured: all.every(({ isMeasured }) => isMeasured),
  staysOnCommit: all.every(({ staysOnCommit }) => staysOnCommit),
})

const ofFiles = (files: Texts | undefined): GitRisk => (files === undefined ? unmeasured : { ...none, files })
const rewriting = (...tips: Texts): GitRisk => ({ ...unmeasured, tips })

interface Call extends GitState.Repository {
  readonly given: Options.Options
  /** The operands before `--`, and those after it. */
  readonly before: Word.Words
  readonly after: Word.Words | undefined
}

type Measure = (call: Call) => GitRisk

const has = Options.hasAbbreviated
const isForced = ({ given }: Call): boolean => has(given, "-f --force --discard-changes")
const isPlain = ({ isKnown, isPattern }: Word.Word): boolean => isKnown && !isPattern

/** git's wildcards match at least what the shell's do. If a path is not known, the whole working copy is measured. */
const within = (call: Call, words: Word.Words, measure: (specs: Texts) => GitRisk): GitRisk => {
  const specs = words.map(({ text, isKnown, isPattern }) => {
    if (!isKnown || (isPattern && text.includes("("))) return undefined
    return isPattern ? Wildcard.braces(text.replaceAll("**/", "*")) : [text]
  })
  return specs.includes(undefined) || has(call.given, "--pathspec-from-file")
    ? union(measure([":/"]), unmeasured)
    : measure(specs.flatMap((some) => some ?? []))
}

/** Uncommitted edits. Bringing back a deleted file loses nothing. */
const edits = (call: Call, specs: Texts, which: "unstaged" | "all" = "all"): GitRisk => {
  const isLost = ({ state }: GitState.Changed): boolean =>
    which === "all" ? !Names.has("_D D_", state.replace(" ", "_")) : !/^.[ D]$/.test(state)
  const changed = GitState.status(call, specs)?.filter((one) => GitState.isTracked(one) && isLost(one))
  return union(ofFiles(changed?.map(({ path }) => path)), ofFiles(GitState.unwatched(call, specs)))
}

const commitOf = (call: Call, word: Word.Word): string | undefined => {
  if (!isPlain(word)) return undefined
  const name = word.text === "-" ? "@{-1}" : word.text
  return GitState.idOf(call, `${name}^{commit}`).value
}

/** The files that git does not track and that the files of a commit would replace. */
const replacedBy = (call: Call, commit: string | undefined, specs: Texts = []): GitRisk =>
  ofFiles(commit === undefined ? undefined : GitState.inTheWay(call, commit, specs))

/** The refs are deleted, or moved to `keeps`. One that does not exist loses nothing. */
const dropping = (call: Call, refs: Texts, keeps: Texts = []): GitRisk => {
  const ids = refs.map((ref) => ({ ref, id: GitState.idOf(call, ref) }))
  const existing = ids.filter(({ id }) => id._tag === "Known").map(({ ref }) => ref)
  const commits = ids.some(({ id }) => id._tag === "Unknown") ? undefined : GitState.onlyOn(call, existing, keeps)
  return { ...moving, tips: refs, keeps, commits: commits ?? [], isMeasured: commits !== undefined }
}

const droppingNamed = (call: Call, prefix: string, names: Word.Words, start?: Word.Word): GitRisk => {
  if (names.some((name) => !isPlain(name) || /@|^-$/.test(name.text))) return rewriting("*")
  const kept = start && commitOf(call, start)
  const refs = names.map(({ text }) => prefix + text)
  return dropping(call, refs, kept === undefined ? [] : [kept])
}

const HEAD = Word.literal("HEAD")

const reset: Measure = (call) => {
  const [target = HEAD, ...paths] = call.before
  const commit = commitOf(call, target)
  const branch = GitState.head(call)
  const moved = (): GitRisk => {
    if (target.text === "HEAD" || paths.length > 0 || call.after?.length) return none
    if (commit === undefined || branch === undefined) return rewriting("HEAD")
    return { ...dropping(call, [branch], [commit]), tips: ["HEAD"] }
  }
  return has(call.given, "--hard --merge --keep") ? union(moved(), edits(call, []), replacedBy(call, commit)) : moved()
}

const restoring = (call: Call, source: Word.Word | undefined, paths: Word.Words): GitRisk =>
  within(call, paths, (specs) =>
    source === undefined
      ? edits(call, specs, "unstaged")
      : union(
          edits(call, specs),
          replacedBy(call, commitOf(call, source), specs),
          source.text === "HEAD" ? none : moving,
        ),
  )

const restore: Measure = (call) => {
  const isStaged = has(call.given, "-S --staged")
  if (isStaged && !has(call.given, "-W --worktree")) return moving
  const source = Options.value(call.given, "-s --source") ?? (isStaged ? HEAD : undefined)
  return restoring(call, source, call.given.operands)
}

/** A name that only a remote has makes a new branch from it. */
const branchOrRemote = (call: Call, name: Word.Word): string | undefined =>
  commitOf(call, name) ?? commitOf(call, { ...name, text: `origin/${name.text}` })

const switching: Measure = (call) => {
  const [target] = call.before
  const commit = branchOrRemote(call, target ?? HEAD)
  const branch = GitState.head(call)
  const isLeaving = target !== undefined && branch === "HEAD"
  const overwritten = Options.values(call.given, "-B -C --force-create")
  return union(
    target === undefined ? none : moving,
    branch === undefined ? unmeasured : none,
    isForced(call) || has(call.given, "-m --merge") ? edits(call, []) : none,
    // Even without force, git overwrites the files that it ignores.
    replacedBy(call, commit),
    isLeaving ? dropping(call, ["HEAD"], commit === undefined ? [] : [commit]) : none,
    overwritten.length > 0 ? droppingNamed(call, "refs/heads/", overwritten, target ?? HEAD) : none,
  )
}

const checkout: Measure = (call) => {
  const [first, ...rest] = call.before
  if (call.after?.length || has(call.given, "--pathspec-from-file -p --patch"))
    return restoring(call, first, call.after ?? [])
  if (first === undefined || Options.has(call.given, "-b -B --orphan -t --track --detach")) return switching(call)
  if (branchOrRemote(call, first) !== undefined) return rest.length > 0 ? restoring(call, first, rest) : switching(call)
  // With force, a word that is neither a known commit nor a path may be a branch of another remote.
  const isPath = GitState.tracked(call, [first.text])?.length
  return union(
    restoring(call, undefined, call.before),
    isPath || !isForced(call) ? none : union(edits(call, []), unmeasured),
  )
}

const clean: Measure = (call) => {
  const { options, operands } = call.given
  const flags = options.flatMap(({ name }) => {
    if (Names.has("-d -x -X -f", name)) return [name]
    return name.length > 2 && "--force".startsWith(name) ? ["-f"] : []
  })
  const excluded = Options.values(call.given, "-e --exclude").filter(({ isKnown }) => isKnown)
  const all = [...flags, ...excluded.map(({ text }) => `--exclude=${text}`)]
  return within(call, operands, (specs) => ofFiles(GitState.cleaned(call, all, specs)))
}

const stashPush = (call: Call, paths: Word.Words): GitRisk =>
  within(call, paths, (specs) => {
    const withIgnored = has(call.given, "-a --all")
    const takesAll = withIgnored || has(call.given, "-u --include-untracked")
    const changed = GitState.status(call, specs, withIgnored)?.filter((one) => takesAll || GitState.isTracked(one))
    return union(ofFiles(changed?.map(({ path }) => path)), moving)
  })

const stash: Measure = (call) => {
  const [action, ...rest] = call.before
  if (action === undefined || action.text === "push") return stashPush(call, [...rest, ...(call.after ?? [])])
  if (action.text === "save") return stashPush(call, [])
  const named = action.text === "branch" ? rest[1] : rest[0]
  const entry = named?.text.replace(/^\d+$/, "stash@{$&}") ?? "stash@{0}"
  const tips = action.text === "apply" ? [] : ["refs/stash"]
  if (Names.has("pop apply branch", action.text))
    return { ...ofFiles(entry.startsWith("-") ? undefined : GitState.inStash(call, entry)), tips, staysOnCommit: false }
  if (!Names.has("drop clear", action.text)) return moving
  const all = GitState.stashes(call)
  const isOne = action.text === "drop" && /^stash@\{\d+\}$/.test(entry)
  const stashes = all?.filter((line) => !isOne || line.startsWith(`${entry} `))
  return stashes === undefined ? rewriting(...tips) : { ...none, tips, stashes }
}

const branch: Measure = (call) => {
  const { given } = call
  const [first, second] = given.operands
  if (has(given, "-r --remotes") || first === undefined) return moving
  if (has(given, "-d -D --delete")) return droppingNamed(call, "refs/heads/", given.operands)
  if (has(given, "-M -C") || (isForced(call) && has(given, "-m -c --move --copy")))
    return droppingNamed(call, "refs/heads/", [second ?? first], second ? first : HEAD)
  return isForced(call) ? droppingNamed(call, "refs/heads/", [first], second ?? HEAD) : moving
}

const tag: Measure = (call) => {
  const { operands } = call.given
  return has(call.given, "-d --delete")
    ? droppingNamed(call, "refs/tags/", operands)
    : droppingNamed(call, "refs/tags/", operands.slice(0, 1), operands[1] ?? HEAD)
}

const updateRef: Measure = (call) => {
  const [ref, value] = call.given.operands
  if (ref === undefined) return rewriting("*")
  if (Names.has("HEAD refs/stash", ref.text)) return rewriting(ref.text)
  return droppingNamed(call, "", [ref], has(call.given, "-d") ? undefined : value)
}

/** A merge and its kin refuse to overwrite edits, except when they are called off or stash the edits first. */
const merging: Measure = (call) => union(has(call.given, "--abort --skip --autostash") ? edits(call, []) : none, moving)

const rebase: Measure = (call) => {
  const named = call.given.operands[1]
  const others = has(call.given, "--update-refs --abort --continue --skip") || named?.isKnown === false
  return union(
    merging(call),
    rewriting("HEAD", ...(named ? [`refs/heads/${named.text}`] : []), ...(others ? ["*"] : [])),
  )
}

const worktree: Measure = (call) => {
  const [action, name] = call.given.operands
  if (name === undefined || !isPlain(name)) return unmeasured
  const path = call.facts.realPath(Path.resolve(call.folder, name.text)).value
  const all = GitState.worktrees(call)?.map((one) => Path.normalise(one))
  const root = all?.find((one) => one === path) ?? all?.find((one) => one.endsWith(`/${name.text}`))
  if (root === undefined) return unmeasured
  if (action?.text === "move") return { ...moving, files: [root] }
  const inside = { ...call, root, folder: root }
  const changed = GitState.status(inside, [], true)?.filter(
    (one) => one.state !== "!!" || !BuildOutput.isFolderName(Path.name(one.path)),
  )
  const isEmpty = changed?.length === 0 && GitState.unwatched(inside, [])?.length === 0
  const isOnBranch = (GitState.head(inside) ?? "HEAD") !== "HEAD"
  return { ...moving, files: isEmpty ? [] : [root], isMeasured: isOnBranch && changed !== undefined }
}

const remove: Measure = (call) =>
  has(call.given, "--cached")
    ? moving
    : within(call, call.given.operands, (specs) => union(ofFiles(GitState.tracked(call, specs)), moving))

const measure = Names.table<Measure>({
  reset,
  restore,
  checkout,
  switch: switching,
  clean,
  stash,
  branch,
  tag,
  "update-ref": updateRef,
  "merge cherry-pick revert am": merging,
  pull: (call) => union(merging(call), rewriting("HEAD")),
  rebase,
  commit: () => rewriting("HEAD"),
  "filter-branch filter-repo reflog gc prune": () => rewriting("*"),
  "checkout-index read-tree": (call) => union(edits(call, []), unmeasured),
  worktree,
  submodule: (call) =>
    within(call, call.given.operands.slice(1), (specs) => union(ofFiles(GitState.submodules(call, specs)), unmeasured)),
  rm: remove,
  "mv apply": () => moving,
})

/** Whether git is pointed at a repository or a configuration other than that of its folder. */
export const isRedirected = (command: Command, { variables }: Surroundings): boolean => {
  const { globals } = GitCommand.invocation(command)
  const isLocation = Names.oneOf("GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR")
  return (
    Options.has(globals, "--git-dir --work-tree --namespace --config-env --bare --icase-pathspecs --glob-pathspecs") ||
    Options.values(globals, "-c").some(
      ({ text }) => !/^(user|color|advice|commit|init|clean)\.|^core\.pager/i.test(text),
    ) ||
    [...command.environment.keys()].some((name) => isLocation(name) || /^GIT_(CONFIG|\w+_PATHSPECS)/.test(name)) ||
    Object.keys(variables).some(isLocation)
  )
}

/** `undefined` if the repository cannot be found. */
export const of = (command: Command, scene: Surroundings): (GitRisk & { readonly root: string }) | undefined => {
  const git = GitCommand.invocation(command)
  if (git.folder === undefined) return undefined
  const { facts, folders } = scene
  const folder = Path.native(git.folder, folders.platform)
  const top = facts.git(folder, "rev-parse", "--show-toplevel").value
  if (top === undefined) return undefined
  const root = Path.native(top.replace(/\r?\n$/, ""), folders.platform)
  const given = GitChanges.options(git)
  const dashes = git.args.findIndex(({ text }) => text === "--")
  const after = dashes < 0 ? undefined : git.args.slice(dashes + 1)
  const before = given.operands.slice(0, given.operands.length - (after?.length ?? 0))
  const risk = measure(git.subcommand)?.({ root, folder, facts, given, before, after }) ?? unmeasured
  const isUncertain = isRedirected(command, scene) || has(given, "--recurse-submodules")
  return { ...(isUncertain ? union(risk, unmeasured) : risk), root }
}
