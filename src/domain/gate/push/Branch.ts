/** Follows the steps of a line to find the branch that is checked out when its push runs. */
import * as Arr from "effect/Array"
import * as Path from "../../base/Path.ts"
import type { Command } from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import type { Scene } from "../Rule.ts"
import * as Push from "./Push.ts"
import * as Step from "./Step.ts"

export interface Branch {
  /** There are several if a switch may have failed or been skipped. The last is the likeliest. */
  readonly candidates: ReadonlyArray<string>
  /** The branches that the line makes. */
  readonly created: ReadonlyArray<string>
  /** A step after which it may be any other branch. */
  readonly unknownAfter: Command | undefined
}

const rebased = (folder: string, { facts }: Scene): string | undefined => {
  const file = facts.git(folder, "rev-parse", "--git-path", "rebase-merge/head-name").value?.trim()
  return /^refs\/heads\/(.+)/.exec((file && facts.file(Path.resolve(folder, file)).value) ?? "")?.[1]
}

export const at = (push: Command, earlier: ReadonlyArray<Command>, folder: string, scene: Scene): Branch => {
  const { facts } = scene
  const rootOf = (place: string | undefined) => place && facts.git(place, "rev-parse", "--show-toplevel").value
  const has = (ref: string): boolean => Boolean(facts.git(folder, "for-each-ref", "--format=%(refname)", ref).value)

  const follow = (branch: Branch, command: Command): Branch => {
    const step = Step.of(command)
    const unknown = { ...branch, unknownAfter: command }
    if (step._tag === "Harmless" || step._tag === "Fetches" || step._tag === "Configures") return branch
    if (step._tag === "Unknown") return unknown
    const place = GitCommand.invocation(command).folder
    if (place !== folder && rootOf(place) === undefined) return unknown
    if (place !== folder && rootOf(place) !== rootOf(folder)) return branch
    if (step._tag === "Creates")
      return step.what === "tag" ? branch : { ...branch, created: [...branch.created, step.name] }
    if (step._tag === "EndsRebase")
      return { ...branch, candidates: [...branch.candidates, ...Arr.fromNullishOr(rebased(folder, scene))] }

    const isLocal = branch.created.includes(step.to) || has(`refs/heads/${step.to}`)
    const isMade = step.isNew || (!isLocal && has(`refs/remotes/*/${step.to}`))
    if (!isLocal && !isMade)
      return step.mayBePath && facts.kind(`${place}/${step.to}`)._tag === "Known" ? branch : unknown
    const created = isMade ? [...branch.created, step.to] : branch.created
    return push.afterSuccessOf?.includes(command)
      ? { candidates: [step.to], created, unknownAfter: undefined }
      : { ...branch, candidates: [...branch.candidates, step.to], created }
  }

  const candidates = Arr.fromNullishOr(Push.currentBranch(facts, folder))
  return earlier.reduce(follow, { candidates, created: [], unknownAfter: undefined })
}
