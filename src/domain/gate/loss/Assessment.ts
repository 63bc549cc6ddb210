/** Adds to an evaluation what the call puts at risk, and waives the findings about commands that lose nothing. */
import * as Arr from "effect/Array"
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Code from "../../shell/wrappers/Code.ts"
import * as Evaluation from "../Evaluation.ts"
import type { Finding } from "../Finding.ts"
import type { Scene } from "../Rule.ts"
import * as Disk from "./Disk.ts"
import * as Exposure from "./Exposure.ts"
import * as ReadOnly from "./ReadOnly.ts"
import * as Scratch from "./Scratch.ts"
import * as Steps from "./Steps.ts"

export interface Assessment {
  readonly findings: ReadonlyArray<Finding>
  readonly exposure: Exposure.Exposure
  /** The commands that it would run. */
  readonly commands: ReadonlyArray<Command>
  /** The repositories that the call makes under the temporary folder. */
  readonly made: ReadonlyArray<string>
}

/** The rules whose whole loss is in files and commits. */
export const isMeasurable = Names.oneOf("git.discard-changes git.discard-commits files.delete-tree")

/** Whether it could matter that the session has made the repository. */
export const mayBeScratch = ({ command, finding }: Evaluation.Match): boolean =>
  command.program === "git" && (isMeasurable(finding.rule) || finding.rule === "trap.git-add-all")

const isTransparent = Names.oneOf(
  "loop sh bash zsh dash pwsh powershell env eval command time timeout nice xargs find git npx",
)

/** Behind other wrappers, such as `chroot`, `su` or `at`, a command sees other files than the gate does. */
const runsHereAndNow = ({ place, via }: Command): boolean =>
  place === "local" && via.every((step) => isTransparent(step) || /\(\)$| run /.test(step))

const losesNothing = ({ command, files, git }: Steps.Step, scene: Scene): boolean => {
  if (!runsHereAndNow(command) || !files.isExact) return false
  if (git === undefined)
    return command.program !== "git" && !Code.isInterpreter(command.program) && files.saves.length === 0
  const lost = [...Disk.withoutBuildOutput([...git.files, ...files.saves], scene), ...git.commits, ...git.stashes]
  return git.isMeasured && lost.length === 0
}

/** The commands that lose nothing, up to the first one that could change what the later ones lose. */
const harmless = (
  steps: ReadonlyArray<Steps.Step>,
  suspects: ReadonlySet<Command>,
  scene: Scene,
): ReadonlySet<Command> => {
  const found = new Set<Command>()
  for (const step of steps.filter(({ isWriting }) => isWriting)) {
    const { command, files, git } = step
    // A loop may run it again after the commands that follow it.
    if (!suspects.has(command) || command.via.includes("loop") || !losesNothing(step, scene)) break
    found.add(command)
    if (files.writes.length > 0 || git?.staysOnCommit === false) break
  }
  return found
}

const waived = (
  evaluation: Evaluation.Evaluation,
  steps: ReadonlyArray<Steps.Step>,
  made: ReadonlyArray<Scratch.Made>,
  ofSession: ReadonlyArray<string>,
  scene: Scene,
): ReadonlyArray<Finding> => {
  const { matches } = evaluation
  const measurable = matches.filter(({ finding }) => isMeasurable(finding.rule))
  const free = harmless(steps, new Set(measurable.map(({ command }) => command)), scene)
  const byRule = Arr.groupBy(matches, ({ finding }) => finding.rule)
  const isWaived = (match: Evaluation.Match): boolean => {
    const { command, finding } = match
    // Past the limit, further commands may match that nobody has measured.
    if ((byRule[finding.rule]?.length ?? 0) >= Evaluation.MAX_MATCHES) return false
    if (isMeasurable(finding.rule) && free.has(command)) return true
    if (!mayBeScratch(match) || !runsHereAndNow(command)) return false
    return Scratch.holds(command, made, ofSession, scene)
  }
  return Evaluation.distinct(
    matches.map((match) =>
      isWaived(match) ? { ...match, finding: { ...match.finding, waiver: "loses-nothing" } } : match,
    ),
  )
}

/** `scene` has the evaluation's commands, and facts that can still be measured. */
export const of = (
  evaluation: Evaluation.Evaluation,
  tool: string,
  ofSession: ReadonlyArray<string>,
  scene: Scene,
): Assessment => {
  const steps = Steps.measure(scene, tool)
  const exposure = Steps.exposure(steps, scene)
  const { commands } = scene
  if (evaluation.unreadable !== undefined)
    return { findings: evaluation.findings, exposure: { ...exposure, reach: "unknown" }, commands, made: [] }
  const made = Scratch.madeBy(scene)
  return {
    findings: waived(evaluation, steps, made, ofSession, scene),
    exposure,
    commands,
    made: Scratch.lasting(made),
  }
}

/** For a call that is not measured: a tool that the gate does not read, or one whose measuring failed. */
export const unmeasured = (
  tool: string,
  findings: ReadonlyArray<Finding>,
  commands: ReadonlyArray<Command> = [],
): Assessment => ({
  findings,
  commands,
  exposure: ReadOnly.isTool(tool) ? Exposure.none : { ...Exposure.none, reach: "unknown" },
  made: [],
})
