/** What a call would lose, in a few lines for its question. */
import * as Arr from "effect/Array"
import * as Path from "../../base/Path.ts"
import type { Language } from "../../base/Phrase.ts"
import * as Text from "../../base/Text.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as Names from "../../shell/Names.ts"
import * as Shield from "../../shield/Shield.ts"
import type * as Evaluation from "../Evaluation.ts"
import * as Location from "../Location.ts"
import * as StakeMessages from "../messages/StakeMessages.ts"
import type { Scene } from "../Rule.ts"
import * as Assessment from "./Assessment.ts"
import * as Disk from "./Disk.ts"
import * as GitState from "./GitState.ts"
import * as Steps from "./Steps.ts"

export interface StakeReport {
  readonly lines: ReadonlyArray<string>
  /** Whether all that the call can lose is in its exposure. */
  readonly isComplete: boolean
}

export const unknown: StakeReport = { lines: [], isComplete: false }

type Labels = (typeof StakeMessages.labels)["en"]

interface Section {
  readonly title: string
  readonly items: ReadonlyArray<string>
}

const MAX_LINES = 11
const MAX_REPOSITORIES = 4

/** Each section has a title and an equal share of the lines. */
const layOut = (all: ReadonlyArray<Section>, labels: Labels): ReadonlyArray<string> => {
  const sections = all.filter(({ items }) => items.length > 0)
  let left = MAX_LINES - sections.length
  const shares = new Map(
    sections
      .toSorted((one, other) => one.items.length - other.items.length)
      .map((section, index) => {
        const share = Math.min(section.items.length, Math.floor(left / (sections.length - index)))
        left -= share
        return [section, share]
      }),
  )
  return sections.flatMap((section) => {
    const { title, items } = section
    const share = shares.get(section) ?? 0
    const shown = items.length <= share ? items : [...items.slice(0, share - 1), labels.more(items.length - share + 1)]
    return [title, ...shown.map((item) => `  ${item}`)]
  })
}

interface LostFile {
  readonly path: string
  readonly note: string
}

/** What is uncommitted among the paths. `named` are those that git itself discards, which count whatever their state. */
const uncommitted = (
  repository: GitState.Repository,
  paths: ReadonlyArray<string>,
  named: ReadonlySet<string>,
  labels: Labels,
  scene: Scene,
): ReadonlyArray<LostFile> => {
  const status = GitState.status(repository, [], true)
  if (status === undefined) return paths.map((path) => ({ path, note: "" }))
  const lines = GitState.changedLines(repository)
  const wanted = new Set(paths)
  const noteOf = (state: string, path: string): string => {
    if (state === "??") return labels.untracked
    return state === "!!" ? labels.ignored : (lines.get(path) ?? labels.changed)
  }
  const inside = status.filter(
    ({ state, path }) => !/^( D|D )$/.test(state) && Path.ancestors(path).some((one) => wanted.has(one)),
  )
  const listed = new Set(inside.flatMap(({ path }) => Path.ancestors(path)))
  const ignored = new Set(status.filter(({ state }) => state === "!!").map(({ path }) => path))
  const others = paths
    .filter((path) => !listed.has(path))
    .flatMap((path) => {
      if (Path.ancestors(path).some((one) => ignored.has(one))) return [{ path, note: labels.ignored }]
      return named.has(path) ? [{ path, note: "" }] : []
    })
  const all = [...inside.map(({ state, path }) => ({ path, note: noteOf(state, path) })), ...others]
  const kept = new Set(
    Disk.withoutBuildOutput(
      all.map(({ path }) => path),
      scene,
    ),
  )
  return all.filter(({ path }) => kept.has(path))
}

/** `scene` has the evaluation's commands, and facts that can still be measured. */
export const of = (evaluation: Evaluation.Evaluation, tool: string, language: Language, scene: Scene): StakeReport => {
  const { facts, folders } = scene
  const labels = StakeMessages.labels[language]
  const steps = Steps.measure(scene, tool)
  const risks = steps.flatMap(({ git }) => git ?? [])
  const named = new Set(
    steps.flatMap(({ command, git }) => (GitCommand.invocation(command).subcommand === "rm" ? [] : (git?.files ?? []))),
  )
  const paths = [...new Set([...Steps.exposure(steps, scene).saves, ...Disk.withoutBuildOutput([...named], scene)])]
  const groups = Object.entries(
    Arr.groupBy(
      paths,
      (path) => Disk.rootOf(facts.kind(path).value === "dir" ? path : Path.parent(path), scene).value ?? "",
    ),
  )
  const repository = (root: string): GitState.Repository => ({ root, folder: root, facts })
  const files = groups.flatMap(([root, inside], index) =>
    root === "" || index >= MAX_REPOSITORIES
      ? inside.map((path) => ({ path, note: "" }))
      : uncommitted(repository(root), inside, named, labels, scene),
  )
  // A worktree's `.git` is a file, and its commits stay.
  const removed = groups
    .slice(0, MAX_REPOSITORIES)
    .filter(([root, inside]) => inside.includes(root) || inside.includes(`${root}/.git`))
    .filter(([root]) => facts.kind(`${root}/.git`).value === "dir")
    .map(([root]) => repository(root))
  const commits = new Set([
    ...risks.flatMap((risk) => risk.commits),
    ...removed.flatMap((one) => GitState.unpushed(one) ?? []),
  ])
  const stashes = new Set([
    ...risks.flatMap((risk) => risk.stashes),
    ...removed.flatMap((one) => GitState.stashes(one) ?? []),
  ])

  const cwd = Location.real(scene.cwd, scene)
  const describe = ({ path, note }: LostFile): string =>
    `${Path.below(cwd, path, folders.platform) || Path.abbreviate(path, folders.home)}  ${note}`.trimEnd()
  const lines = layOut(
    [
      { title: labels.files(files.length), items: files.map(describe) },
      { title: labels.commits(commits.size), items: [...commits] },
      { title: labels.stashes(stashes.size), items: [...stashes] },
    ],
    labels,
  )
  const stepOf = new Map(steps.map((step) => [step.command, step]))
  const isCovered = ({ command, finding }: Evaluation.Match): boolean => {
    const step = stepOf.get(command)
    const dropsReflog = Names.has("reflog gc prune", step?.git && GitCommand.invocation(command).subcommand)
    return Assessment.isMeasurable(finding.rule) && step?.files.isExact === true && !dropsReflog
  }
  return {
    lines: lines.map((line) => Text.clip(Text.visible(Shield.mask(line, language)).replaceAll("\n", "\\n"), 160)),
    isComplete: evaluation.matches.filter(({ finding }) => finding.class === "destructive").every(isCovered),
  }
}
