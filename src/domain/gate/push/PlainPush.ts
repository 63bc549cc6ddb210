/** Recognises a plain push, the only kind that runs without asking. git is asked only if the line itself passes. */
import * as Path from "../../base/Path.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as Names from "../../shell/Names.ts"
import * as Location from "../Location.ts"
import type { Scene } from "../Rule.ts"
import * as BeforePush from "./BeforePush.ts"
import * as Push from "./Push.ts"

const isPlainOption = Names.oneOf("-u -q -v --set-upstream --quiet --verbose --progress --no-progress")

/** Objects to a protected branch. If a setting protects it, the objection names that setting's file. */
const protection = (branch: string | undefined, { protectedBranches }: Scene): Push.Objection | undefined => {
  if (branch === undefined) return undefined
  const own = protectedBranches.find(({ value }) => Names.fits(value.toLowerCase(), branch.toLowerCase()))
  if (/^(main|master)$/i.test(branch)) return { clause: "destination", about: branch }
  return own && { clause: "destination", about: `${branch} (protectedBranches: ${own.origin})` }
}

/** The branch that the push names; none for `HEAD`. */
const namedBranch = ({ refspecs: [refspec] }: Push.Push): string | undefined =>
  refspec?.text === "HEAD" ? undefined : refspec?.text.replace(/^refs\/heads\//, "")

const inWords = (push: Push.Push, scene: Scene): Push.Objection | undefined => {
  const { command, git, options, refspecs } = push
  const branch = namedBranch(push)
  return (
    Push.objection("options", options.options.find(({ name }) => !isPlainOption(name))?.name) ??
    Push.objection("destination", options.operands.find(({ isKnown, isPattern }) => !isKnown || isPattern)?.text) ??
    Push.objection("destination", branch === undefined || Push.isBranchName(branch) ? undefined : branch) ??
    protection(branch, scene) ??
    Push.objection("destination", refspecs[1]?.text) ??
    Push.objection("options", BeforePush.strangeGlobal(git)) ??
    Push.objection("commands", BeforePush.isSystemGit(command) ? undefined : command.name.text)
  )
}

export const inSettings = (config: GitCommand.Config, remote: string, branch: string): Push.Objection | undefined => {
  const isOn = (value: string): boolean => !/^(false|no|off|0|)$/i.test(value)
  const effective = new Map(config.map(({ key, value }) => [key, value]))
  const [odd] =
    [...effective].find(([key, value]) => {
      if (key === "push.default") return value !== "simple" && value !== "current"
      if (key === "submodule.recurse" || key === `remote.${remote}.mirror`) return isOn(value)
      if (key === `remote.${remote}.pushurl`) return value !== effective.get(`remote.${remote}.url`)
      if (key === "remote.pushdefault" || key === `branch.${branch}.pushremote`) return value !== remote
      return key === `remote.${remote}.push` || (key.startsWith("push.") && key !== "push.autosetupremote")
    }) ?? []
  return Push.objection("settings", odd)
}

export const inRefs = (
  scene: Scene,
  folder: string,
  remote: string,
  branch: string,
  isNamed: boolean,
): Push.Objection | undefined => {
  const [head, tag, remoteHead] = [`refs/heads/${branch}`, `refs/tags/${branch}`, `refs/remotes/${remote}/HEAD`]
  const listing = scene.facts.git(folder, "for-each-ref", "--format=%(refname) %(symref)", head, tag, remoteHead).value
  if (listing === undefined) return Push.objection("unmeasured", "git for-each-ref")
  const targets = new Map(Array.from(listing.matchAll(/^(\S+) (.*)$/gm), ([, name, target]) => [name, target]))
  const isDefault = targets.get(remoteHead)?.toLowerCase() === `refs/remotes/${remote}/${branch}`.toLowerCase()
  const isFeature = !isDefault && !targets.has(tag) && (!isNamed || targets.get(head) === "")
  return protection(branch, scene) ?? Push.objection("destination", isFeature ? undefined : branch)
}

const inRepository = (push: Push.Push, steps: Array<GitCommand.Invocation>, folder: string, scene: Scene) => {
  const named = namedBranch(push)
  const config = GitCommand.config(scene.facts, folder)
  const branch = named ?? Push.currentBranch(scene.facts, folder)
  if (config === undefined) return Push.objection("folder", folder)
  if (branch === undefined) return Push.objection("destination", "HEAD")
  const remote = push.remote?.text ?? Push.remotesOf(config, branch).pull
  const merge = push.refspecs.length === 0 ? GitCommand.get(config, `branch.${branch}.merge`) : undefined
  const upstream = merge?.replace("refs/heads/", "")
  return (
    Push.objection("destination", GitCommand.get(config, `remote.${remote}.url`) === undefined ? remote : undefined) ??
    inSettings(config, remote, branch) ??
    protection(GitCommand.get(config, "push.default") === "current" ? undefined : upstream, scene) ??
    inRefs(scene, folder, remote, branch, named !== undefined) ??
    BeforePush.inRepository(steps, config, scene.facts, folder)
  )
}

/** Why a push is not plain, if it is not. */
export const objectionTo = (push: Push.Push, scene: Scene): Push.Objection | undefined => {
  const { command, git } = push
  const earlier = scene.commands.slice(0, scene.commands.indexOf(command))
  const steps = earlier.filter(({ program, isWrapper }) => program === "git" && !isWrapper).map(GitCommand.invocation)
  const isSame = (one = "", other = ""): boolean =>
    Path.isSame(one, other, scene.folders.platform) ||
    (one !== "" && other !== "" && Location.real(one, scene) === Location.real(other, scene))
  const elsewhere = steps.find(({ folder }) => !isSame(folder, git.folder))
  return (
    inWords(push, scene) ??
    BeforePush.inLine(earlier, command) ??
    Push.objection("variables", Push.redirectingVariable(scene)) ??
    Push.objection("folder", elsewhere && (elsewhere.folder ?? "?")) ??
    (git.folder === undefined ? { clause: "folder", about: "?" } : inRepository(push, steps, git.folder, scene))
  )
}
