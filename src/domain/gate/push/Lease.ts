/** Tells whether `--force-with-lease` could drop a commit that the local branch has never had. */
import type { Command } from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import type { Scene } from "../Rule.ts"
import * as Push from "./Push.ts"
import * as Step from "./Step.ts"

const MAX_REFLOG = 200

export interface Route {
  readonly folder: string
  readonly remote: string
  readonly source: string
  readonly target: string
}

/** A fetch renews the lease, so it then covers commits that the gate has not seen. */
const mayRenew = (command: Command, target: string): boolean => {
  const step = Step.of(command)
  if (step._tag !== "Fetches") return step._tag === "Unknown"
  return step.branches.length === 0 || step.branches.includes(target)
}

/** Whether the remote's branches are tracked under their own names, where the gate looks for them. */
const hasUsualTracking = (config: GitCommand.Config, remote: string): boolean =>
  config
    .filter(({ key }) => key === `remote.${remote}.fetch`)
    .map(({ value }) => value.replace(/^\+/, "").split(":"))
    .every(([from = "", to]) => !from.startsWith("refs/heads/") || to === from.replace("heads", `remotes/${remote}`))

const wasOnBranch = (commit: string, { folder, source }: Route, { facts }: Scene): boolean => {
  const branch = `refs/heads/${source}`
  const tips = facts.git(folder, "rev-list", "--walk-reflogs", `-${MAX_REFLOG}`, branch, "--").value
  if (tips === undefined) return false
  return facts.git(folder, "rev-list", "-1", commit, "--not", branch, ...new Set(Names.split(tips)), "--").value === ""
}

export const objectionTo = (
  { options }: Push.Push,
  route: Route,
  earlier: ReadonlyArray<Command>,
  config: GitCommand.Config,
  scene: Scene,
): Push.Objection | undefined => {
  const [lease, another] = options.options.filter(({ name }) => name === "--force-with-lease")
  if (lease === undefined) return undefined
  const { folder, remote, target } = route
  const [, expected] = lease.value?.text.split(":") ?? []
  // A commit id means the same when the push runs. A name may have moved by then.
  const isUnclear = lease.value?.isKnown === false || (expected !== undefined && !/^[\da-f]{7,64}$/.test(expected))
  if (another !== undefined || isUnclear || !hasUsualTracking(config, remote))
    return { clause: "options", about: lease.name }

  const isCheckedByGit =
    Options.has(options, "--force-if-includes") || GitCommand.get(config, "push.useforceifincludes") === "true"
  const renewing = expected || isCheckedByGit ? undefined : earlier.find((command) => mayRenew(command, target))
  if (renewing !== undefined) return { clause: "fetch", about: Push.nameOf(renewing) }
  const tip = scene.facts.git(folder, "rev-parse", "--verify", "-q", expected ?? `refs/remotes/${remote}/${target}`)
  // Without a tracking branch, the lease only lets the push create the branch.
  if (tip._tag === "Absent" && expected === undefined) return undefined
  const isOwn = tip.value !== undefined && wasOnBranch(tip.value.trim(), route, scene)
  return Push.objection("lease", isOwn ? undefined : `${remote}/${target}`)
}
