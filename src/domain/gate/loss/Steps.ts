/** What each command of a call puts at risk, and the call's exposure as the sum of it. */
import * as Arr from "effect/Array"
import * as Path from "../../base/Path.ts"
import type { Command } from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as MachineFacts from "../../shell/MachineFacts.ts"
import * as Names from "../../shell/Names.ts"
import type { Scene } from "../Rule.ts"
import * as Change from "./Change.ts"
import * as Detour from "./Detour.ts"
import * as Disk from "./Disk.ts"
import * as Exposure from "./Exposure.ts"
import * as FileRisk from "./FileRisk.ts"
import * as GitChanges from "./GitChanges.ts"
import * as GitRisk from "./GitRisk.ts"
import * as Writers from "./Writers.ts"

export interface Step {
  readonly command: Command
  /** Whether it changes anything at all. */
  readonly isWriting: boolean
  readonly files: FileRisk.FileRisk
  readonly git: ReturnType<typeof GitRisk.of>
}

/** Each takes several runs of git to measure, so the later ones of a line are left unmeasured. */
const MAX_GIT_STEPS = 32

/** The commands that stand in for the file tools do not tell an edit from a new text. */
const changesOf = (command: Command, scene: Scene, tool: string): Change.Changes =>
  Names.has("Edit NotebookEdit", tool) ? Change.each("add", command.args) : Writers.of(command, scene)

export const measure = (scene: Scene, tool: string): ReadonlyArray<Step> => {
  let gitSteps = 0
  let hasLinked = false
  return scene.commands.map((command) => {
    const sorted = command.program === "git" ? GitChanges.of(command, scene) : undefined
    if (command.place !== "local") {
      // A container or another machine may share folders with this one.
      const isWriting =
        (sorted?.changes ?? Writers.of(command, { ...scene, facts: MachineFacts.none })).length +
          Writers.redirections(command).length >
        0
      return { command, isWriting, files: { saves: [], writes: [], isExact: !isWriting }, git: undefined }
    }
    const redirected = Writers.redirections(command)
    // The commands that could be read in a script may not be all that it does.
    const own = [
      ...(sorted?.changes ?? changesOf(command, scene, tool)),
      ...(command.startsScript ? Change.unknown : []),
    ]
    const isWriting = redirected.length + own.length > 0
    const risksOf = (one: Command): ReadonlyArray<FileRisk.FileRisk> => {
      const inFolder = sorted ? { ...one, folder: GitCommand.invocation(one).folder } : one
      return [
        ...redirected.map((change) => FileRisk.of(change, one, scene)),
        ...own.map((change) => FileRisk.of(change, inFolder, scene)),
      ]
    }
    const detour = isWriting ? Detour.of(command, scene) : undefined
    const astray = detour === undefined ? undefined : { ...command, folder: detour }
    // A link that the line has made could lead anywhere.
    const isUnsure = astray !== undefined || (hasLinked && isWriting && command.program !== "ln")
    hasLinked ||= command.program === "ln"
    const git = sorted?.mayLoseWork && gitSteps++ < MAX_GIT_STEPS ? GitRisk.of(astray ?? command, scene) : undefined
    const isLost = sorted?.mayLoseWork === true && (git === undefined || GitRisk.isRedirected(command, scene))
    const files = FileRisk.union([
      ...risksOf(command),
      ...(astray ? risksOf(astray) : []).map((risk) => ({ ...risk, writes: [] })),
      {
        saves: git?.files.filter((path) => scene.facts.kind(path)._tag !== "Absent") ?? [],
        writes: [],
        isExact: !isLost && !isUnsure,
      },
    ])
    return { command, isWriting, files, git }
  })
}

/** A folder stands for all that is in it. */
const outermost = (paths: ReadonlyArray<string>): ReadonlyArray<string> => {
  const all = new Set(paths)
  return [...all].filter((path) => !Path.ancestors(path).some((above) => above !== path && all.has(above)))
}

const repositoriesOf = (steps: ReadonlyArray<Step>): ReadonlyArray<Exposure.Repository> => {
  const risks = steps.flatMap(({ git }) => git ?? [])
  return Object.entries(Arr.groupBy(risks, ({ root }) => root)).map(([root, all]) => {
    // After a switch, `HEAD` is another branch than the one that was measured.
    const hasMoved = (index: number): boolean => all.slice(0, index).some(({ staysOnCommit }) => !staysOnCommit)
    const tips = all.flatMap((risk, index) =>
      risk.tips.includes("HEAD") && hasMoved(index) ? ["HEAD", "*"] : risk.tips,
    )
    const [first, ...others] = all.filter((risk) => !risk.staysOnCommit)
    return { root, tips: [...new Set(tips)], keeps: others.length === 0 ? (first?.keeps ?? []) : [] }
  })
}

export const exposure = (steps: ReadonlyArray<Step>, scene: Scene): Exposure.Exposure => {
  if (!steps.some(({ isWriting }) => isWriting)) return Exposure.none
  const { saves, writes, isExact } = FileRisk.union(steps.map(({ files }) => files))
  // A git command that was not fully measured is still covered: all that is uncommitted in its repository is saved.
  return {
    reach: isExact ? "known" : "unknown",
    saves: Disk.withoutBuildOutput(outermost(saves), scene),
    writes: [...new Set(writes)],
    repositories: repositoriesOf(steps),
  }
}
