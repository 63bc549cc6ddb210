/** Follows the steps of a line to find the branch that is checked out when its push runs. */
import * as Arr from "effect/Array"
import * as Path from "../../base/Path.ts"
import { type Command, words } from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as Word from "../../shell/Word.ts"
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

const LOOK_UP = /^git (branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref --short HEAD)$/

/** Reads `git push origin $(git branch --show-current)` as a push of `HEAD`, if both must be the same branch. */
export const withLookUpAsHead = (push: Push.Push, earlier: ReadonlyArray<Command>): Push.Push => {
  const [refspec, another] = push.refspecs
  if (refspec === undefined || refspec.isKnown || another !== undefined) return push
  const [lookUp, second] = refspec.sources
  if (lookUp === undefined || second !== undefined || !earlier.includes(lookUp)) return push
  const line = words(lookUp).join(" ")
  const isSame =
    LOOK_UP.test(line) &&
    refspec.text === `$(${line})` &&
    lookUp.folder === push.git.folder &&
    Step.strangeVariable(lookUp) === undefined &&
    earlier.slice(earlier.indexOf(lookUp)).every((step) => Step.of(step)._tag === "Harmless")
  if (!isSame) return push
  const head = Word.literal("HEAD")
  const operands = push.options.operands.map((word) => (word === refspec ? head : word))
  return { ...push, refspecs: [head], options: { ...push.options, operands } }
}
