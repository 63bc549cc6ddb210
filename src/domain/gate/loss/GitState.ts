/** What git says about a repository. Each question only reads, and gives `undefined` if git did not answer. */
import * as Path from "../../base/Path.ts"
import type { Fact, MachineFacts } from "../../shell/MachineFacts.ts"
import * as Names from "../../shell/Names.ts"

export interface Repository {
  readonly root: string
  /** Where the command runs, which is where its paths start. */
  readonly folder: string
  readonly facts: MachineFacts
}

type Paths = ReadonlyArray<string>

const ask = ({ facts, folder }: Repository, ...args: Paths): string | undefined => facts.git(folder, ...args).value

const fields = (output: string | undefined, separator = "\0"): Paths | undefined =>
  output?.split(separator).filter(Boolean)

const absolute = ({ root }: Repository, name: string): string => Path.join(root, name)

export interface Changed {
  /** The two letters of `git status --short`: the state in the index, then that in the working copy. */
  readonly state: string
  readonly path: string
}

export const status = (
  repository: Repository,
  specs: Paths = [],
  withIgnored = false,
): ReadonlyArray<Changed> | undefined => {
  const options = ["--porcelain", "-z", "--no-renames", "-uall", "--ignore-submodules=none"]
  const output = ask(repository, "status", ...options, ...(withIgnored ? ["--ignored=matching"] : []), "--", ...specs)
  return fields(output)?.map((entry) => ({ state: entry.slice(0, 2), path: absolute(repository, entry.slice(3)) }))
}

export const isTracked = ({ state }: Changed): boolean => state !== "??" && state !== "!!"

const everywhere = (specs: Paths): Paths => (specs.length > 0 ? specs : [":/"])

export const tracked = (repository: Repository, specs: Paths): Paths | undefined =>
  fields(ask(repository, "ls-files", "-z", "--full-name", "--", ...specs))?.map((name) => absolute(repository, name))

/** Those that exist. Nothing if that is not known of each. */
const existing = ({ facts }: Repository, paths: Paths | undefined, kinds: string): Paths | undefined => {
  const found = paths?.map((path) => ({ path, kind: facts.kind(path) }))
  if (found === undefined || found.some(({ kind }) => kind._tag === "Unknown")) return undefined
  return found.filter(({ kind }) => Names.has(kinds, kind.value)).map(({ path }) => path)
}

/** The files marked assume-unchanged or skip-worktree, whose edits `status` does not show. */
export const unwatched = (repository: Repository, specs: Paths): Paths | undefined => {
  const entries = fields(ask(repository, "ls-files", "-v", "-z", "--full-name", "--", ...everywhere(specs)))
  const marked = entries?.filter((entry) => /^[a-zS]/.test(entry)).map((entry) => absolute(repository, entry.slice(2)))
  return existing(repository, marked, "file link")
}

const DIFF = ["-z", "--no-renames", "--no-relative", "--no-ext-diff", "--no-textconv"]

/** The untracked and ignored files that lie where a commit has files or folders of its own. */
export const inTheWay = (repository: Repository, commit: string, specs: Paths): Paths | undefined => {
  const names = fields(
    ask(repository, "diff", "--cached", "--name-only", "--diff-filter=D", ...DIFF, commit, "--", ...specs),
  )
  const paths = names?.map((name) => absolute(repository, name))
  const above = paths
    ?.flatMap((path) => Path.ancestors(Path.parent(path)))
    .filter((one) => one.length > repository.root.length)
  const [files, blocking] = [
    existing(repository, paths, "file link dir"),
    existing(repository, above && [...new Set(above)], "file link"),
  ]
  return files && blocking && [...files, ...blocking]
}

export const inStash = (repository: Repository, entry: string): Paths | undefined =>
  fields(ask(repository, "stash", "show", "--name-only", "--include-untracked", ...DIFF, entry))?.map((name) =>
    absolute(repository, name),
  )

/** The lines that each file has gained and lost since the last commit. Binary files are left out. */
export const changedLines = (repository: Repository): ReadonlyMap<string, string> =>
  new Map(
    (fields(ask(repository, "diff", "--numstat", ...DIFF, "HEAD", "--")) ?? []).flatMap((entry) => {
      const [, added, removed, name] = /^(\d+)\t(\d+)\t(.*)$/s.exec(entry) ?? []
      return name === undefined ? [] : [[absolute(repository, name), `+${added} −${removed}`]]
    }),
  )

const ESCAPES: Readonly<Record<string, string>> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" }

const unquoted = (name: string): string =>
  name.startsWith('"')
    ? name
        .slice(1, -1)
        .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
          code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
        )
    : name

/** What `git clean` would remove, by its own dry run. */
export const cleaned = (repository: Repository, options: Paths, specs: Paths): Paths | undefined => {
  const output = ask(repository, "-c", "core.quotePath=false", "clean", "--dry-run", ...options, "--", ...specs)
  const folder = repository.facts.realPath(repository.folder).value
  if (folder === undefined) return undefined
  return fields(output, "\n")
    ?.filter((line) => line.startsWith("Would remove "))
    .map((line) => Path.join(folder, unquoted(line.slice("Would remove ".length))))
}

/** `Absent` if nothing has that name. */
export const idOf = ({ facts, folder }: Repository, name: string): Fact<string> => {
  const id = facts.git(folder, "rev-parse", "--verify", "-q", "--end-of-options", name)
  return id._tag === "Known" ? { ...id, value: id.value.trim() } : id
}

/** The full name of the current branch, or `HEAD` if there is none. */
export const head = ({ facts, folder }: Repository): string | undefined => {
  const name = facts.git(folder, "symbolic-ref", "-q", "HEAD")
  return name._tag === "Absent" ? "HEAD" : name.value?.trim()
}

const LOG = ["log", "--no-show-signature", "--max-count=1000"]

/** The commits, each as its id and subject, that only these refs and none of `keeps` lead to. */
export const onlyOn = (repository: Repository, refs: Paths, keeps: Paths): Paths | undefined => {
  const others = ["heads", "tags", "remotes"].flatMap((kind) => [
    ...refs.map((ref) => `--exclude=${ref}`),
    `--glob=refs/${kind}/*`,
  ])
  if (refs.length === 0) return []
  return fields(ask(repository, ...LOG, "--format=%h %s", ...refs, "--not", ...keeps, ...others, "--"), "\n")
}

export const unpushed = (repository: Repository): Paths | undefined =>
  fields(ask(repository, ...LOG, "--format=%h %s", "--branches", "--tags", "--not", "--remotes", "--"), "\n")

export const stashes = (repository: Repository): Paths | undefined =>
  fields(ask(repository, "stash", "list", "--no-show-signature", "--format=%gd %gs"), "\n")

export const worktrees = (repository: Repository): Paths | undefined =>
  fields(ask(repository, "worktree", "list", "--porcelain"), "\n")
    ?.filter((line) => line.startsWith("worktree "))
    .map((line) => line.slice("worktree ".length))

export const submodules = (repository: Repository, specs: Paths): Paths | undefined =>
  fields(ask(repository, "ls-files", "--stage", "-z", "--full-name", "--", ...everywhere(specs)))
    ?.filter((entry) => entry.startsWith("160000"))
    .map((entry) => absolute(repository, entry.slice(entry.indexOf("\t") + 1)))
